package dev.workboard.protocol.fleet;

import static dev.workboard.protocol.fleet.SyncParams.OFFSET;
import static dev.workboard.protocol.fleet.SyncParams.RUN_ID;

import dev.workboard.domain.Text;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Flag;
import dev.workboard.node.config.Agent;
import dev.workboard.node.config.EngineName;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.node.config.Settings;
import dev.workboard.protocol.catalog.Answer;
import dev.workboard.protocol.catalog.CommonParams;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.catalog.OperationGroup;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import dev.workboard.query.inbox.ListRestingAgents;
import dev.workboard.query.inbox.ListWorkingAgents;
import dev.workboard.workers.fleet.CodeTransfers;
import dev.workboard.workers.fleet.Runners;
import dev.workboard.workers.fleet.Sync;
import dev.workboard.workers.isolation.Bubblewrap;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The operations of runners, and the lists of runners and agents. All run on the leader, which alone places runs. */
public final class FleetOperations implements OperationGroup {
    private static final Param<String> RUNNER = Params.text("name", 64, "The name of the runner's key.");
    private static final Param<String> ONE_RUNNER = Params.text("instance", 64, "Only this one of that key's runners.");
    private static final Param<String> COMMIT =
            SyncParams.matching("commit", "[0-9a-f]{40}", "One commit on the run's `base`.");
    private static final Param<List<String>> KNOWN = Params.texts("known", 20, 40, "Commits that the runner has.")
            .map(commits -> commits.stream().map(COMMIT::parse).toList());
    private static final Param<Long> SIZE = Params.whole("size", 1, "Of the whole pack, at most 256 MiB.");
    private static final Param<String> MESSAGE =
            Params.text("message", 20_000, "What the worker wrote in its own commits.");
    private static final Param<List<String>> UNRESOLVED =
            Params.texts("unresolved", Flag.MOST, 4096, "The paths that are still in conflict.");
    private static final Param<List<String>> NESTED =
            Params.texts("nestedRepositories", Flag.MOST, 4096, "Folders with a `.git` of their own.");
    private static final Param<List<String>> SUBMODULE_EDITS =
            Params.texts("submoduleEdits", Flag.MOST, 4096, "Edited paths inside submodules.");
    private static final Param<List<String>> CARD_IDS =
            Params.texts("cardIds", 100, 120, "Cards whose work the runner keeps.");
    private static final Param<String> DATA = SyncParams.base64("data", "A piece of a Git pack.");

    private static final Param<Long> ANSWER_SIZE = Params.whole("size", 1, "Of the whole answer, at most 16 MiB.");
    private static final Param<String> ANSWER = SyncParams.base64("data", "A piece of the answer, which is JSON.");

    public record AgentView(
            String agentId,
            String runtime,
            @Nullable EngineName engine,
            @Nullable List<String> skills,
            boolean isolated,
            String state,
            List<ListWorkingAgents.Run> runs) {}

    private final Runners runners;
    private final CodeTransfers transfers;
    private final LiveSettings settings;
    private final Bubblewrap bubblewrap;

    public FleetOperations(Runners runners, CodeTransfers transfers, LiveSettings settings, Bubblewrap bubblewrap) {
        this.bubblewrap = bubblewrap;
        this.runners = runners;
        this.transfers = transfers;
        this.settings = settings;
    }

    public static void declare(Declarations<FleetOperations> all) {
        all.read(
                        Signature.NONE,
                        (group, call) -> CompletableFuture.completedFuture(Map.of("runners", group.runners.list())))
                .onLeader()
                .answering(Answer.listing("runners", Runners.RunnerView.class))
                .method(
                        "runners.list",
                        "`{runners: [{name, instance, host, state, slots, agents, runs, checks, checking, lastContactAt, boards?}]}`. `checks` names the repositories that it checks. A `state` is `online`, `draining`, `unreachable`, `lost` or `stopped`.");
        all.admin(
                        Signature.needing(RUNNER).and(ONE_RUNNER),
                        (group, call) -> CompletableFuture.completedFuture(
                                Map.of("drained", group.runners.drain(call.require(RUNNER), call.get(ONE_RUNNER)))))
                .onLeader()
                .answering(Answer.with("drained", Integer.class))
                .method(
                        "runners.drain",
                        "`{drained}`. The runners of a key get no more work, and exit when they have finished what they have.");
        all.read(Signature.NONE, FleetOperations::agents)
                .onLeader()
                .answering(Answer.listing("agents", AgentView.class).and("hasMore", Boolean.class))
                .method(
                        "agents.list",
                        "`{agents: [{agentId, runtime, engine?, skills?, isolated, state, runs}], hasMore}`: those in the settings, on runners, or with a running card. A `runtime` is `server`, `runner`, `gateway` or `own`.");
        all.forRunners(
                        SyncParams.REPORT,
                        (group, call) -> group.runners.sync(
                                call.caller().actor(),
                                SyncParams.read(call.args()),
                                call.get(CommonParams.WAIT_SECONDS, Duration.ZERO)))
                .answering(Sync.Orders.class)
                .method(
                        "runners.sync",
                        "`{start, stop, forget, check}`. For a runner key only. It reports all that the runner has, and gets its orders.");
        all.forRunners(
                        Signature.needing(SyncParams.INSTANCE, RUN_ID).and(KNOWN, OFFSET),
                        (group, call) -> group.transfers.read(
                                call.caller().actor(),
                                call.require(SyncParams.INSTANCE),
                                call.require(RUN_ID),
                                call.get(KNOWN, List.of()),
                                call.get(OFFSET, 0L)))
                .answering(Sync.Piece.class)
                .method(
                        "runners.readCode",
                        "`{offset, data, size, shallow, layout?}`: a piece of the Git pack with the code of a run or a check. For its runner only.");
        all.forRunners(
                        Signature.needing(SyncParams.INSTANCE, RUN_ID, COMMIT, SIZE, DATA)
                                .and(OFFSET, MESSAGE, UNRESOLVED, NESTED, SUBMODULE_EDITS),
                        (group, call) -> group.transfers.write(
                                call.caller().actor(),
                                call.require(SyncParams.INSTANCE),
                                call.require(RUN_ID),
                                new Sync.Change(
                                        call.require(COMMIT),
                                        call.get(MESSAGE),
                                        call.get(UNRESOLVED, List.of()),
                                        call.get(NESTED, List.of()),
                                        call.get(SUBMODULE_EDITS, List.of())),
                                call.require(SIZE),
                                call.get(OFFSET, 0L),
                                Base64.getDecoder().decode(call.require(DATA))))
                .answering(Sync.Received.class)
                .method(
                        "runners.putChange",
                        "`{size, taken}`: how much of a run's change has arrived. For that run's runner only.");
        all.forRunners(
                        Signature.needing(SyncParams.INSTANCE, RUN_ID, ANSWER_SIZE, ANSWER)
                                .and(OFFSET),
                        (group, call) -> group.transfers.writeAnswer(
                                call.caller().actor(),
                                call.require(SyncParams.INSTANCE),
                                call.require(RUN_ID),
                                call.require(ANSWER_SIZE),
                                call.get(OFFSET, 0L),
                                Base64.getDecoder().decode(call.require(ANSWER))))
                .answering(Sync.Received.class)
                .method(
                        "runners.putCheck",
                        "`{size, taken}`: how much of the answer to a check has arrived. For that check's runner only.");
        all.forRunners(
                        Signature.needing(CARD_IDS),
                        (group, call) -> group.transfers.finished(
                                call.caller().actor(),
                                call.require(CARD_IDS).stream().map(CardId::new).toList()))
                .answering(Sync.Finished.class)
                .method(
                        "runners.finished",
                        "`{cardIds}`: those of these cards that have landed. For a runner key only.");
    }

    private CompletableFuture<?> agents(Invocation call) {
        return call.ask(new ListWorkingAgents()).thenCombine(call.ask(new ListRestingAgents()), (working, resting) -> {
            Settings now = settings.now();
            Set<String> ids = new TreeSet<>(now.agents().keySet());
            ids.addAll(runners.agents());
            ids.addAll(working.byAgent().keySet());
            resting.forEach(agent -> ids.add(agent.agentId()));
            if (now.runtime().command() != null) {
                ids.add(Card.DISPATCHER);
            }
            List<Runners.OfferedAgent> offers = runners.list().stream()
                    .flatMap(runner -> runner.agents().stream())
                    .toList();
            return Map.of(
                    "hasMore",
                    working.hasMore(),
                    "agents",
                    ids.stream()
                            .map(id -> {
                                List<ListWorkingAgents.Run> runs =
                                        working.byAgent().getOrDefault(id, List.of());
                                String state = resting.stream()
                                        .filter(agent -> agent.agentId().equals(id))
                                        .map(agent -> Text.word(agent.state()))
                                        .findFirst()
                                        .orElse(runs.isEmpty() ? "idle" : "working");
                                return runners.agents().contains(id)
                                        ? onRunners(
                                                id,
                                                offers.stream()
                                                        .filter(offer ->
                                                                offer.id().equals(id))
                                                        .toList(),
                                                state,
                                                runs)
                                        : configured(id, now.agent(id), state, runs);
                            })
                            .toList());
        });
    }

    private static AgentView onRunners(
            String id, List<Runners.OfferedAgent> offers, String state, List<ListWorkingAgents.Run> runs) {
        List<String> skills = offers.stream()
                .map(Runners.OfferedAgent::skills)
                .filter(Objects::nonNull)
                .flatMap(List::stream)
                .distinct()
                .toList();
        EngineName engine = offers.stream()
                .map(Runners.OfferedAgent::engine)
                .filter(Objects::nonNull)
                .map(name -> EngineName.valueOf(name.toUpperCase(Locale.ROOT)))
                .findFirst()
                .orElse(null);
        return new AgentView(
                id,
                "runner",
                engine,
                skills.isEmpty() ? null : skills,
                !offers.isEmpty() && offers.stream().allMatch(Runners.OfferedAgent::isolated),
                state,
                runs);
    }

    private AgentView configured(String id, Agent agent, String state, List<ListWorkingAgents.Run> runs) {
        return new AgentView(
                id,
                agent.command() != null ? "server" : agent.onGateway() ? "gateway" : "own",
                agent.engine(),
                agent.skills(),
                bubblewrap.isolates(agent),
                state,
                runs);
    }
}
