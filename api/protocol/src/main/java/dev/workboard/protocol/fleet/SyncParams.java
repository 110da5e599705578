package dev.workboard.protocol.fleet;

import static dev.workboard.protocol.param.Params.flag;
import static dev.workboard.protocol.param.Params.text;
import static dev.workboard.protocol.param.Params.whole;
import static dev.workboard.protocol.param.Signature.needing;
import static dev.workboard.protocol.param.Signature.taking;

import dev.workboard.command.dispatch.Interruption;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.SecretFingerprint;
import dev.workboard.domain.SecretHash;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.Hosts;
import dev.workboard.domain.card.RunEvent;
import dev.workboard.domain.card.Usage;
import dev.workboard.domain.session.Session;
import dev.workboard.node.config.EngineName;
import dev.workboard.node.config.SecretValues;
import dev.workboard.protocol.catalog.CommonParams;
import dev.workboard.protocol.param.Args;
import dev.workboard.protocol.param.LineParams;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import dev.workboard.workers.engine.Review;
import dev.workboard.workers.fleet.Sync;
import dev.workboard.workers.runtime.WorkerRuntime.Ending;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads what a runner reports. */
final class SyncParams {
    static final Param<String> INSTANCE =
            matching("instance", "[\\w-]{1,40}", "An id that the runner draws when it starts.");
    static final Param<String> RUN_ID = matching("runId", "[\\w-]{1,40}", "");
    static final Param<Long> OFFSET = whole("offset", 0, "In bytes.");

    private static final int MOST_ITEMS = 600;

    private static final Param<String> AGENT_ID = text("id", 120, "");
    private static final Param<EngineName> ENGINE = Params.choice("engine", EngineName.class, "");
    private static final Param<String> MODEL = text("model", 160, "");
    private static final Param<List<String>> SKILLS = Params.texts("skills", 100, 120, "");
    private static final Param<Boolean> ISOLATED = flag("isolated", "");
    private static final Param<Long> LENGTH = whole("length", SecretValues.SHORTEST, SecretFingerprint.LONGEST, "");
    private static final Param<Long> ROLLING = whole("rolling", 0, 0xFFFF, "");
    private static final Param<String> SALT = text("salt", 64, "");
    private static final Param<String> SHA256 = text("sha256", 64, "");
    private static final Param<Args> HASH = Params.object("hash", needing(SALT, SHA256), "");
    private static final Param<List<Args>> SECRETS = Params.objects(
            "secrets",
            needing(LENGTH, ROLLING, HASH),
            "Fingerprints of the runner's secrets, which are masked in its workers' calls.");
    private static final Param<List<Args>> AGENTS = Params.objects(
            "agents", needing(AGENT_ID).and(ENGINE, MODEL, SKILLS, ISOLATED, SECRETS), "Those that it can run.");

    private static final Param<Long> INPUT = whole("inputTokens", Long.MIN_VALUE, "");
    private static final Param<Long> CACHED = whole("cachedInputTokens", Long.MIN_VALUE, "");
    private static final Param<Long> OUTPUT_TOKENS = whole("outputTokens", Long.MIN_VALUE, "");
    private static final Param<Long> COST = whole("costMicros", Long.MIN_VALUE, "In millionths of a dollar.");
    private static final Param<Usage> USAGE = Params.object(
                    "usage", taking(INPUT, CACHED, OUTPUT_TOKENS, COST), "All that the agent's session has used.")
            .map(given -> Usage.of(
                    given.get(INPUT, 0L), given.get(CACHED, 0L), given.get(OUTPUT_TOKENS, 0L), given.get(COST)));

    private static final Param<RunEvent.RunInterrupted.Cause> CAUSE =
            Params.choice("cause", RunEvent.RunInterrupted.Cause.class, "");
    private static final Param<Long> WAIT = whole("waitMs", 0, "");
    private static final Param<Interruption> INTERRUPTION = Params.object(
                    "interruption", needing(CAUSE).and(WAIT), "If the card is not at fault.")
            .map(given -> new Interruption(given.require(CAUSE), given.get(WAIT)));
    private static final Param<String> FAILURE = text("failure", 4000, "Absent after a clean end.");
    private static final Param<Ending> ENDING = Params.object(
                    "ending",
                    taking(FAILURE, INTERRUPTION),
                    "Once the worker is gone, and its output and change are sent.")
            .map(given -> new Ending(
                    given.get(FAILURE) == null ? Session.Run.COMPLETED : Session.Run.FAILED,
                    given.get(FAILURE),
                    given.get(INTERRUPTION)));

    private static final Param<String> OUTPUT = base64("output", "What the worker printed from `offset` on.");
    private static final Param<String> SESSION =
            matching("session", "\\w[\\w.:-]{0,199}", "The agent's own id for its session.");
    private static final Param<String> WARNING = text("warning", 1000, "");
    private static final Param<Boolean> ALIVE = flag("alive", "The agent has shown life since the last call.");
    private static final Param<Boolean> STOPPING = flag("stopping", "");
    private static final Param<Boolean> APPROVES = flag("approves", "");
    private static final Param<String> COMMENT = text("comment", Review.LONGEST_COMMENT, "");
    private static final Param<Review> REVIEW = Params.object(
                    "review",
                    needing(APPROVES).and(COMMENT, LineParams.LINES),
                    "The verdict that a reviewer's engine has seen its model give.")
            .map(given ->
                    new Review(given.require(APPROVES), given.get(COMMENT), given.get(LineParams.LINES, List.of())));
    private static final Param<List<String>> REACHED = Params.texts("reached", Hosts.MOST, Hosts.LONGEST_NAME, "");
    private static final Param<List<String>> REFUSED = Params.texts("refused", Hosts.MOST, Hosts.LONGEST_NAME, "");
    private static final Param<Boolean> TRUNCATED = flag("truncated", "");
    private static final Param<Hosts> HOSTS = Params.object(
                    "hosts", taking(REACHED, REFUSED, TRUNCATED), "Those that its sandboxes have asked for.")
            .map(given ->
                    new Hosts(given.get(REACHED, List.of()), given.get(REFUSED, List.of()), given.get(TRUNCATED)));
    private static final Param<List<Args>> RUNS = Params.objects(
            "runs",
            needing(RUN_ID).and(OFFSET, OUTPUT, SESSION, USAGE, MODEL, WARNING, ALIVE, STOPPING, REVIEW, HOSTS, ENDING),
            "All that it has, until it is told to forget them.");

    private static final Param<String> REPOSITORY = text("repository", 200, "");
    private static final Param<String> DEFINITION =
            matching("definition", "[0-9a-f]{64}", "A digest of its setup and checks.");
    private static final Param<List<Args>> CHECKS =
            Params.objects("checks", needing(REPOSITORY, DEFINITION), "The repositories that it can check.");
    private static final Param<String> STEP = text("step", 200, "");
    private static final Param<List<Args>> CHECKING =
            Params.objects("checking", needing(RUN_ID).and(STEP), "The checks that it has not finished.");

    private static final Param<String> ID =
            matching("id", "[\\w-]{1,40}", "An id that it keeps through restarts. Without one it gets no checks.");
    private static final Param<Long> SEQUENCE = whole("sequence", 0, "It rises with each call.");
    private static final Param<String> HOST = text("host", 255, "");
    private static final Param<Long> SLOTS =
            whole("slots", 0, Sync.MOST_SLOTS, "How many runs it takes at once, up to 100.");
    private static final Param<Boolean> DRAINING = flag("draining", "It wants no more runs.");

    static final Signature REPORT = needing(INSTANCE, SEQUENCE, SLOTS)
            .and(
                    ID,
                    HOST,
                    DRAINING,
                    AGENTS,
                    RUNS,
                    CHECKS,
                    CHECKING,
                    CommonParams.WAIT_SECONDS.describedAs("Wait up to this long for an order, at most 10."));

    private SyncParams() {}

    static Param<String> matching(String name, String form, String description) {
        Pattern pattern = Pattern.compile(form);
        return text(name, 200, description).map(value -> {
            if (!pattern.matcher(value).matches()) {
                throw Refusal.invalid(name + " must match " + form + ".");
            }
            return value;
        });
    }

    static Param<String> base64(String name, String description) {
        return Params.verbatim(name, description + " In Base64.").map(value -> {
            try {
                Base64.getDecoder().decode(value);
                return value;
            } catch (IllegalArgumentException e) {
                throw Refusal.invalid(name + " must be Base64.");
            }
        });
    }

    static Sync.Report read(Args given) {
        if (Stream.of(AGENTS, RUNS, CHECKS, CHECKING)
                        .mapToInt(list -> given.get(list, List.of()).size())
                        .sum()
                > MOST_ITEMS) {
            throw new Refusal(
                    Refusal.Reason.PARAMETER_TOO_LONG,
                    "A report can have " + MOST_ITEMS + " agents, repositories, runs and checks together.");
        }
        return new Sync.Report(
                given.require(INSTANCE),
                given.get(ID),
                given.require(SEQUENCE),
                given.get(HOST, ""),
                given.require(SLOTS).intValue(),
                given.get(DRAINING, false),
                given.get(AGENTS, List.of()).stream().map(SyncParams::agent).toList(),
                given.get(RUNS, List.of()).stream().map(SyncParams::run).toList(),
                given.get(CHECKS, List.of()).stream()
                        .map(offer -> new Sync.CheckOffer(offer.require(REPOSITORY), offer.require(DEFINITION)))
                        .toList(),
                given.get(CHECKING, List.of()).stream()
                        .map(check -> new Sync.CheckState(check.require(RUN_ID), check.get(STEP, "checkout")))
                        .toList());
    }

    private static Sync.AgentOffer agent(Args given) {
        EngineName engine = given.get(ENGINE);
        return new Sync.AgentOffer(
                given.require(AGENT_ID),
                engine == null ? null : Text.word(engine),
                given.get(MODEL),
                given.get(SKILLS),
                given.get(ISOLATED, false),
                given.get(SECRETS, List.of()).stream()
                        .limit(SecretFingerprint.MOST)
                        .map(SyncParams::fingerprint)
                        .toList());
    }

    private static SecretFingerprint fingerprint(Args given) {
        Args hash = given.require(HASH);
        return new SecretFingerprint(
                given.require(LENGTH).intValue(),
                given.require(ROLLING).intValue(),
                new SecretHash(hash.require(SALT), hash.require(SHA256)));
    }

    private static Sync.RunState run(Args given) {
        return new Sync.RunState(
                given.require(RUN_ID),
                given.get(OFFSET, 0L),
                given.get(OUTPUT),
                given.get(SESSION),
                given.get(USAGE),
                given.get(MODEL),
                given.get(WARNING),
                given.get(ALIVE, false),
                given.get(STOPPING, false),
                given.get(REVIEW),
                given.get(HOSTS),
                given.get(ENDING));
    }
}
