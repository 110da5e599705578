package dev.workboard.protocol.dispatch;

import static dev.workboard.protocol.catalog.CommonParams.*;
import static dev.workboard.protocol.param.Signature.needing;
import static dev.workboard.protocol.param.Signature.taking;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.workboard.command.dispatch.ClaimNext;
import dev.workboard.command.dispatch.DataPass;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Values;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.rule.Hold;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.openclaw.GatewayLink;
import dev.workboard.protocol.catalog.Answer;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.catalog.OperationGroup;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.query.card.ReadCard;
import dev.workboard.query.gate.DescribeStanding;
import dev.workboard.workers.dispatch.ClaimWaiters;
import dev.workboard.workers.dispatch.Dispatch;
import dev.workboard.workers.dispatch.DispatchPass;
import dev.workboard.workers.dispatch.Launcher;
import dev.workboard.workers.dispatch.Requester;
import dev.workboard.workers.dispatch.WorkerOutput;
import dev.workboard.workers.runtime.RunOutput;
import dev.workboard.workers.runtime.Transcript;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The operations that start and stop workers, claim the next card, and explain why a card waits. */
public final class DispatchOperations implements OperationGroup {
    private static final int DEFAULT_STARTS = 3;
    private static final Param<Double> MAX_STARTS = Params.number("maxStarts", "A whole number above 0. Default: 3.");
    private static final Param<String> PROVIDER = Params.text("provider", 160, "Passed on to the runtime.");
    private static final Param<String> MODEL = Params.text("model", 160, "Passed on to the runtime.");
    private static final Param<List<String>> LABELS =
            Params.texts("labels", 12, 40, "Only cards with all of these labels.");

    private static final Param<List<String>> SKILLS =
            Params.texts("skills", 100, 120, "Your skills: you get only cards that need no others.");
    private static final Param<Boolean> TRANSCRIPTS = Params.flag(
            "transcripts", "Give an engine's run as a `transcript` of `{kind, title?, text}`, in place of `output`.");
    private static final Param<Long> LATEST = Params.whole("latest", 1, 100, "Only this many runs.");

    public record Explanation(
            List<Hold> holds, @JsonUnwrapped DescribeStanding.Standing standing) {}

    public record RunLog(
            String runId,
            @Nullable String output,
            boolean truncated,
            long bytes,
            @Nullable List<Transcript.Entry> transcript) {
        static RunLog of(RunOutput.Kept run, boolean asTranscript) {
            return new RunLog(
                    run.runId(),
                    asTranscript ? null : run.output(),
                    run.truncated(),
                    run.bytes(),
                    asTranscript ? Transcript.parse(run.output()) : null);
        }
    }

    private final Dispatch dispatch;
    private final ClaimWaiters claimWaiters;
    private final WorkerOutput output;
    private final GatewayLink link;
    private final LiveSettings settings;

    public DispatchOperations(
            Dispatch dispatch,
            ClaimWaiters claimWaiters,
            WorkerOutput output,
            GatewayLink link,
            LiveSettings settings) {
        this.settings = settings;
        this.dispatch = dispatch;
        this.claimWaiters = claimWaiters;
        this.output = output;
        this.link = link;
    }

    public static void declare(Declarations<DispatchOperations> all) {
        all.write(
                        needing(OWNER_ID).and(BOARD_FILTER, LABELS, SKILLS, TTL_SECONDS, WAIT_SECONDS),
                        DispatchOperations::claimNext)
                .withinBoards()
                .answering(ClaimWaiters.Answer.class)
                .method(
                        "cards.claimNext",
                        "`{card, token, workerContext}` for the first ready card that is this owner's or unassigned; or `{reason, busyWith?}`, where the reason is `nothing_ready`, `owner_busy` or `budget`.")
                .taking(taking(BOARD_FILTER, LABELS, SKILLS, TTL_SECONDS, WAIT_SECONDS))
                .tool(
                        "claim_next",
                        "Start here when you want work. It claims the most urgent ready card that is yours or unassigned, and gives you its token and context. "
                                + "Then do the work, send heartbeats, and end with complete or block. The reason nothing_ready means that there is no work now; owner_busy, that you must first finish the card in busyWith.");
        all.read(needing(ID), DispatchOperations::explain)
                .withinBoards()
                .usingLink()
                .answering(Explanation.class)
                .method(
                        "cards.explain",
                        "`{holds: [{reason, message, cardId?, until?}], change?, withReviewer?}`: all that keeps the card from starting or from passing the gate, and where its change stands.")
                .tool(
                        "explain",
                        "Find out why a card is not starting, and what would clear each hold. No_runtime only means that no worker is started for it: you can still claim it.");
        all.write(
                        taking(BOARD_FILTER),
                        call -> call.answer(new DataPass(call.get(BOARD_FILTER)), DispatchPass.Report::of))
                .answering(DispatchPass.Report.class)
                .tool(
                        "dispatch",
                        "Tidy the board now: make cards ready whose parents are done or whose date has come, and fail runs that are overdue. It starts no workers.");
        all.write(
                        taking(BOARD_FILTER, MAX_STARTS.describedAs("Refused here; see `dispatchWithOptions`.")),
                        DispatchOperations::defaultPass)
                .withinBoards()
                .usingLink()
                .answering(DispatchPass.Report.class)
                .method(
                        "cards.dispatch",
                        "`{promoted, reclaimed, blocked, orchestrated, started, startFailures, skipped, count}`. The data pass, then up to 3 starts.");
        all.write(taking(BOARD_FILTER, MAX_STARTS), (group, call) -> group.pass(call, call.get(BOARD_FILTER)))
                .withinBoards()
                .usingLink()
                .answering(DispatchPass.Report.class)
                .method("cards.dispatchWithOptions", "The same, with another limit of starts.");
        all.write(needing(ID).and(PROVIDER, MODEL), DispatchOperations::start)
                .withinBoards()
                .usingLink()
                .answering(Launcher.Started.class)
                .method(
                        "cards.start",
                        "`{cardId, title, sessionKey, runId, card}`. Starts a worker on a card in backlog, todo or ready.");
        all.write(needing(ID), DispatchOperations::stop)
                .withinBoards()
                .usingLink()
                .method("cards.stop", "Blocks a card that is being worked on, and answers when its worker is gone.");
        all.read(needing(ID).and(TRANSCRIPTS, LATEST), DispatchOperations::logs)
                .withinBoards()
                .answering(Answer.listing("runs", RunLog.class))
                .method(
                        "cards.logs",
                        "`{runs: [{runId, output, truncated, bytes, transcript?}]}`: the kept output of the card's latest workers, oldest first.");
    }

    private static Requester requester(Invocation call) {
        return new Requester(call.caller().actor(), call.caller().access());
    }

    private CompletableFuture<?> claimNext(Invocation call) {
        ClaimNext command = new ClaimNext(
                call.requireOwner(),
                call.get(BOARD_FILTER),
                call.get(LABELS, List.of()),
                Values.or(
                        call.get(SKILLS),
                        settings.now().agent(call.requireOwner()).skills()),
                call.get(TTL_SECONDS));
        return claimWaiters.claimNext(new ClaimWaiters.Request(
                command,
                call.caller().actor(),
                call.get(WAIT_SECONDS, Duration.ZERO),
                attempt -> call.attempt(attempt, outcome -> Optional.ofNullable(outcome.claimed())),
                call.isRepeatable()));
    }

    private CompletableFuture<?> explain(Invocation call) {
        return dispatch.explain(requester(call), call.require(ID))
                .thenCombine(
                        call.ask(new DescribeStanding(call.require(ID))),
                        (holds, standing) -> new Explanation(
                                holds.stream()
                                        .map(hold -> hold.reason() == Refusal.Reason.LANDING
                                                ? new Hold(
                                                        hold.reason(),
                                                        requireNonNullElse(standing.change(), hold.message()))
                                                : hold)
                                        .toList(),
                                standing));
    }

    private CompletableFuture<?> start(Invocation call) {
        return call.once(() -> dispatch.start(requester(call), call.require(ID), call.get(PROVIDER), call.get(MODEL)));
    }

    private CompletableFuture<?> stop(Invocation call) {
        return call.once(() -> dispatch.stop(requester(call), call.require(ID)))
                .thenCompose(card -> link.abortRunIn(card.session()).thenApply(aborted -> Map.of("card", card)));
    }

    private CompletableFuture<?> defaultPass(Invocation call) {
        if (call.args().has(MAX_STARTS)) {
            throw new Refusal(
                    Refusal.Reason.UNKNOWN_PARAMETER,
                    "maxStarts",
                    "maxStarts belongs to workboard.cards.dispatchWithOptions.");
        }
        return pass(call, call.get(BOARD_FILTER));
    }

    /** Runs the data pass, and then starts workers. */
    CompletableFuture<DispatchPass.Report> pass(Invocation call, @Nullable BoardId board) {
        double maxStarts = call.get(MAX_STARTS, (double) DEFAULT_STARTS);
        if (maxStarts < 1 || maxStarts % 1 != 0) {
            throw Refusal.invalid("maxStarts", "maxStarts must be a whole number above 0.");
        }
        return call.once(() -> dispatch.pass(requester(call), board, (long) maxStarts));
    }

    private CompletableFuture<?> logs(Invocation call) {
        CardId id = call.require(ID);
        return call.ask(new ReadCard(id))
                .thenCompose(output::of)
                .thenApply(runs -> Map.of(
                        "runs",
                        Values.latest(runs, call.get(LATEST, 100L).intValue()).stream()
                                .map(run -> RunLog.of(run, run.isTranscript() && call.get(TRANSCRIPTS, false)))
                                .toList()));
    }
}
