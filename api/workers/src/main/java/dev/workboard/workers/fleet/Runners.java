package dev.workboard.workers.fleet;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.dispatch.RunClaim;
import dev.workboard.domain.Actor;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import dev.workboard.domain.Unavailable;
import dev.workboard.domain.access.AccessKey;
import dev.workboard.domain.access.FormerRunnerAgents;
import dev.workboard.domain.access.KeyEvent;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.rule.Skills;
import dev.workboard.log.EventLog;
import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.RequestFault;
import dev.workboard.table.SideTables;
import dev.workboard.workers.runtime.RunnerPool;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.axonframework.eventhandling.EventHandler;
import org.jspecify.annotations.Nullable;

/** The runners that the leader knows, their slots, and the keys that admit them. */
public final class Runners {
    private static final int MOST = 5000;
    private static final Duration LISTED_FOR = Duration.ofMinutes(15);

    /** An agent as its runner describes it, without the fingerprints of the runner's secrets. */
    public record OfferedAgent(
            String id,
            @Nullable String engine,
            @Nullable String model,
            @Nullable List<String> skills,
            boolean isolated) {
        static OfferedAgent of(Sync.AgentOffer offer) {
            return new OfferedAgent(offer.id(), offer.engine(), offer.model(), offer.skills(), offer.isolated());
        }
    }

    public record RunView(String runId, CardId cardId, String agentId, long startedAt) {}

    public record CheckView(String runId, String repository, long startedAt) {}

    public record RunnerView(
            String name,
            String instance,
            String host,
            String state,
            int slots,
            List<OfferedAgent> agents,
            List<RunView> runs,
            List<String> checks,
            List<CheckView> checking,
            long lastContactAt,
            @Nullable List<String> boards) {}

    private final EventLog log;
    private final InstantSource clock;
    private final Map<List<String>, Runner> known = new ConcurrentHashMap<>();
    private volatile Map<String, AccessKey> keys = Map.of();
    private volatile Set<String> agents = Set.of();
    private volatile List<RunnerPool.Offer> offers = List.of();

    /** It is null while this node does not serve runners. */
    private volatile @Nullable Runnable slotFreed;

    public Runners(EventLog log, InstantSource clock) {
        this.log = log;
        this.clock = clock;
        readKeys();
    }

    @EventHandler
    void on(KeyEvent event) {
        readKeys();
        check();
    }

    @EventHandler
    void on(FormerRunnerAgents.Event event) {
        readKeys();
        slotFreed();
    }

    private synchronized void readKeys() {
        keys = SideTables.read(log, tables -> tables.keys().all()).stream()
                .filter(key -> key.runnerAgents() != null)
                .collect(Collectors.toMap(AccessKey::name, key -> key));
        FormerRunnerAgents former = log.read(tables -> tables.stateAt(
                FormerRunnerAgents.STREAM, FormerRunnerAgents.STREAM.stream(FormerRunnerAgents.ID), Long.MAX_VALUE));
        agents = Stream.concat(namedByKeys(), former == null ? Stream.empty() : former.agents().stream())
                .collect(Collectors.toSet());
    }

    private Stream<String> namedByKeys() {
        return keys.values().stream().flatMap(key -> requireNonNull(key.runnerAgents()).stream());
    }

    boolean hasKeyFor(String agentId) {
        return namedByKeys().anyMatch(agentId::equals);
    }

    /** Returns the agents that some runner key names, or named until it was revoked. */
    public Set<String> agents() {
        return agents;
    }

    List<RunnerPool.Offer> offers() {
        return offers;
    }

    Stream<Runner> offering(Card card, String agentId) {
        return known.values().stream()
                .filter(runner -> runner.boards().includes(card.board().value())
                        && runner.offerOf(agentId).isPresent());
    }

    Stream<Runner> checking(String repository) {
        return known.values().stream()
                .filter(runner -> keys.containsKey(runner.name)
                        && runner.asChecker(repository).isPresent());
    }

    Stream<Runner> freeFor(Card card, String agentId) {
        return ableToRun(card, agentId)
                .filter(runner -> runner.freeSlots() > 0 && !isKeptForChecking(runner, card, agentId));
    }

    private Stream<Runner> ableToRun(Card card, String agentId) {
        return offering(card, agentId)
                .filter(runner -> runner.offerOf(agentId)
                        .filter(offer -> fits(card, offer))
                        .isPresent());
    }

    /** The last runner that could check a card is not given its work while another, even a busy one, can do that. */
    private boolean isKeptForChecking(Runner runner, Card card, String agentId) {
        if (card.atGate() || card.worktree() == null || runner.hasWorkedOn(card)) {
            return false;
        }
        String repository = card.worktree().placement().repository();
        return runner.asChecker(repository).isPresent()
                && checking(repository)
                        .noneMatch(other -> !other.id().mayBe(runner.id())
                                && !other.hasWorkedOn(card)
                                && other.boards().includes(card.board().value()))
                && ableToRun(card, agentId)
                        .anyMatch(other -> !other.id().mayBe(runner.id()) && other.state() == Runner.State.ONLINE);
    }

    /** A card's skills are those of its work, so a reviewer needs none. */
    static boolean fits(Card card, Sync.AgentOffer offer) {
        return card.atGate() || Skills.missing(card, offer.skills()).isEmpty();
    }

    void reserve(Card claimed) {
        if (agents.contains(claimed.owner())) {
            slotFor(claimed);
        }
    }

    void release(RunClaim claim) {
        known.values().forEach(runner -> runner.release(claim));
    }

    /** Returns the runner that has a slot for the claimed card. If none that is online has, it reserves one: on a runner that has worked on the card, or else on the least busy. */
    synchronized Optional<Runner> slotFor(Card claimed) {
        RunClaim claim = RunClaim.of(claimed);
        Optional<Runner> reserved = offering(claimed, claimed.owner())
                .filter(runner -> runner.hasSlotFor(claim)
                        && runner.state() == Runner.State.ONLINE
                        && !isKeptForChecking(runner, claimed, claimed.owner()))
                .findAny();
        if (reserved.isPresent()) {
            return reserved;
        }
        release(claim);
        Optional<Runner> free = freeFor(claimed, claimed.owner())
                .max(Comparator.comparing((Runner runner) -> !claimed.atGate() && runner.hasWorkedOn(claimed))
                        .thenComparingInt(Runner::freeSlots));
        free.ifPresent(runner -> runner.reserve(claim));
        return free;
    }

    boolean areServed() {
        return slotFreed != null;
    }

    void serve(Runnable whenSlotFreed) {
        slotFreed = whenSlotFreed;
    }

    void slotFreed() {
        Optional.ofNullable(slotFreed).ifPresent(Runnable::run);
    }

    void standBy() {
        slotFreed = null;
        known.values().forEach(runner -> runner.drop("This node no longer serves the runners."));
        known.clear();
        offers = List.of();
    }

    Runner named(String name, String instance) {
        return known.computeIfAbsent(List.of(name, instance), id -> new Runner(name, instance, clock));
    }

    /** Returns the caller's key, and refuses any that is not a runner's. */
    AccessKey keyOf(Actor caller) {
        if (!keys.containsKey(requireNonNullElse(caller.key(), ""))) {
            readKeys();
        }
        AccessKey key = keys.get(requireNonNullElse(caller.key(), ""));
        if (key == null) {
            throw Failure.forbidden(
                            RequestFault.WRONG_KIND_OF_KEY,
                            "Only a runner key can call this. Make one with: workboard keys create NAME --runner --agents A,B")
                    .rejection();
        }
        if (!areServed()) {
            throw new Unavailable("No server serves runners just now.", null);
        }
        return key;
    }

    public CompletableFuture<Sync.Orders> sync(Actor caller, Sync.Report report, Duration patience) {
        AccessKey key = keyOf(caller);
        if (known.size() >= MOST && !known.containsKey(List.of(key.name(), report.instance()))) {
            throw new Unavailable("The server knows " + MOST + " runners, which is its limit.", null);
        }
        Runner runner = named(key.name(), report.instance());
        boolean wasOnline = runner.state() == Runner.State.ONLINE;
        CompletableFuture<Sync.Orders> orders =
                runner.sync(report, key, Collections.min(List.of(patience, Runner.LONGEST_WAIT)));
        if (!wasOnline) {
            gatherOffers();
            slotFreed();
        }
        return orders;
    }

    /** Finds a run of the calling runner. To it, no other run exists. */
    RemoteRun runOf(Actor caller, String instance, String runId) {
        return Optional.ofNullable(known.get(List.of(keyOf(caller).name(), instance)))
                .flatMap(runner -> runner.run(runId))
                .filter(run -> !run.isOver())
                .orElseThrow(() -> new Refusal(Refusal.Reason.RUN_NOT_FOUND, "This runner has no run " + runId + "."));
    }

    /** Finds a check of the calling runner that it has not answered yet. */
    Optional<RemoteCheck> checkOf(Actor caller, String instance, String runId) {
        return Optional.ofNullable(known.get(List.of(keyOf(caller).name(), instance)))
                .flatMap(runner -> runner.check(runId))
                .filter(check -> !check.isOver());
    }

    /** Ends the runs and checks of the runners that are lost or revoked, and in time forgets those runners. */
    void check() {
        for (Runner runner : known.values()) {
            boolean revoked = !keys.containsKey(runner.name);
            if (revoked || runner.state() == Runner.State.LOST) {
                String why = "The runner " + runner.name
                        + (revoked ? " has lost its key." : " has not been heard from for a minute.");
                runner.runs().forEach(run -> run.lost(why));
                runner.loseChecks(why);
            }
            if (runner.runs().isEmpty() && (revoked || clock.millis() - runner.contactAt() > LISTED_FOR.toMillis())) {
                known.values().remove(runner);
                runner.drop("The runner " + runner.name + " is gone.");
            }
        }
        gatherOffers();
    }

    private synchronized void gatherOffers() {
        offers = known.values().stream()
                .filter(runner -> runner.state() != Runner.State.STOPPED && runner.state() != Runner.State.LOST)
                .flatMap(runner -> runner.latest().agents().stream())
                .map(agent -> new RunnerPool.Offer(agent.id(), agent.skills()))
                .distinct()
                .toList();
    }

    /** Drains the runners of a key, or one of them, and returns how many those are. */
    public int drain(String name, @Nullable String instance) {
        List<Runner> chosen = known.values().stream()
                .filter(runner -> runner.name.equals(name) && (instance == null || runner.instance.equals(instance)))
                .toList();
        if (chosen.isEmpty()) {
            throw Refusal.invalid("name", "No such runner is connected.");
        }
        chosen.forEach(Runner::drain);
        return chosen.size();
    }

    public List<RunnerView> list() {
        return known.values().stream()
                .map(runner -> new RunnerView(
                        runner.name,
                        runner.instance,
                        runner.latest().host(),
                        Text.word(runner.state()),
                        runner.latest().slots(),
                        runner.latest().agents().stream().map(OfferedAgent::of).toList(),
                        runner.runs().stream()
                                .map(run -> new RunView(
                                        run.placed.id(),
                                        run.placed.card(),
                                        run.placed.agentId(),
                                        run.placed.startedAt()))
                                .sorted(Comparator.comparingLong(RunView::startedAt))
                                .toList(),
                        runner.latest().checks().stream()
                                .map(Sync.CheckOffer::repository)
                                .toList(),
                        runner.checks().stream()
                                .map(check -> new CheckView(
                                        check.job.order().runId(),
                                        check.job.order().repository(),
                                        check.placedAt))
                                .sorted(Comparator.comparingLong(CheckView::startedAt))
                                .toList(),
                        runner.contactAt(),
                        runner.boards().only()))
                .sorted(Comparator.comparing(RunnerView::name).thenComparing(RunnerView::instance))
                .toList();
    }
}
