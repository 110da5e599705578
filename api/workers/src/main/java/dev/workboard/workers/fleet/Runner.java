package dev.workboard.workers.fleet;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.dispatch.RunClaim;
import dev.workboard.domain.BoardAccess;
import dev.workboard.domain.access.AccessKey;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.RunnerId;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One process of a runner, as the server knows it. Any number of them may share a key. */
final class Runner {
    /** A runner that has not called for this long is lost, and its runs start elsewhere. */
    static final Duration LOST_AFTER = Duration.ofMinutes(1);

    /** A runner that works calls again as soon as it is answered, so it gets no new run after this much silence. */
    private static final Duration QUIET_AFTER = Duration.ofSeconds(5);

    static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

    enum State {
        ONLINE,
        DRAINING,
        UNREACHABLE,
        LOST,
        STOPPED
    }

    /** The call that waits for orders. */
    private record Waiting(Sync.Report report, CompletableFuture<Sync.Orders> answer) {}

    final String name;
    final String instance;

    private final InstantSource clock;
    private final Map<String, RemoteRun> runs = new ConcurrentHashMap<>();

    private final Map<String, RemoteCheck> checks = new ConcurrentHashMap<>();

    /** The claims of its runs, and of the launches for which a slot is reserved. */
    private final Set<RunClaim> slotHolders = ConcurrentHashMap.newKeySet();

    private final AtomicReference<@Nullable Waiting> waiting = new AtomicReference<>();
    private volatile Sync.Report latest;
    private volatile BoardAccess boards = BoardAccess.ALL;
    private volatile long contactAt;
    private volatile boolean dropped;
    private volatile boolean askedToDrain;
    private volatile long answeredAt;

    Runner(String name, String instance, InstantSource clock) {
        this.name = name;
        this.instance = instance;
        this.clock = clock;
        latest = new Sync.Report(instance, null, -1, "", 0, false, List.of(), List.of(), List.of(), List.of());
        contactAt = clock.millis();
    }

    /** Takes in a report, and answers once there is an order or the wait is over. */
    CompletableFuture<Sync.Orders> sync(Sync.Report report, AccessKey key, Duration patience) {
        Waiting call;
        synchronized (this) {
            if (report.sequence() <= latest.sequence()) {
                return CompletableFuture.completedFuture(
                        new Sync.Orders(List.of(), List.of(), List.of(), List.of(), null));
            }
            contactAt = clock.millis();
            boards = new BoardAccess(key.boards());
            // Nothing of a run's output is held on to while the call waits.
            latest = new Sync.Report(
                    instance,
                    report.id(),
                    report.sequence(),
                    report.host(),
                    report.slots(),
                    report.draining(),
                    report.agents().stream()
                            .filter(agent -> requireNonNull(key.runnerAgents()).contains(agent.id()))
                            .toList(),
                    report.runs().stream()
                            .map(run -> new Sync.RunState(
                                    run.runId(),
                                    0,
                                    null,
                                    null,
                                    null,
                                    null,
                                    null,
                                    false,
                                    run.stopping() || run.ending() != null,
                                    null,
                                    null,
                                    null))
                            .toList(),
                    key.allowsChecks() && report.id() != null ? report.checks() : List.of(),
                    report.checking());
            Map<String, RemoteRun> unreported = new HashMap<>(runs);
            report.runs()
                    .forEach(state -> Optional.ofNullable(unreported.remove(state.runId()))
                            .ifPresent(run -> run.update(state)));
            unreported.values().forEach(RemoteRun::missing);
            updateChecks(report);
            call = new Waiting(latest, new CompletableFuture<>());
            answer(waiting.getAndSet(call));
        }
        CompletableFuture.delayedExecutor(patience.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
                .execute(() -> answerIfWaiting(call));
        wake();
        return call.answer;
    }

    private void updateChecks(Sync.Report report) {
        Map<String, RemoteCheck> unreported = new HashMap<>(checks);
        report.checking()
                .forEach(state ->
                        Optional.ofNullable(unreported.remove(state.runId())).ifPresent(check -> check.update(state)));
        unreported.values().forEach(check -> check.missing(report.draining()));
    }

    /** Answers the waiting call if there is an order for it. */
    void wake() {
        Waiting call = waiting.get();
        if (call != null && !ordersFor(call.report).hasNone()) {
            answerIfWaiting(call);
        }
    }

    /** Gives the runner no more work, and tells it to exit when it has finished what it has. */
    void drain() {
        askedToDrain = true;
        hangUp();
    }

    void hangUp() {
        answer(waiting.getAndSet(null));
    }

    /** The server forgets this runner, so the checks that it has must run elsewhere. */
    void drop(String why) {
        dropped = true;
        loseChecks(why);
        hangUp();
    }

    void loseChecks(String why) {
        checks.values().forEach(check -> check.lost(why));
    }

    private void answerIfWaiting(Waiting call) {
        if (waiting.compareAndSet(call, null)) {
            answer(call);
        }
    }

    private void answer(@Nullable Waiting call) {
        if (call != null && call.answer.complete(ordersFor(call.report))) {
            answeredAt = clock.millis();
        }
    }

    private Sync.Orders ordersFor(Sync.Report report) {
        return new Sync.Orders(
                runs.values().stream().flatMap(run -> run.unstarted().stream()).toList(),
                report.runs().stream()
                        .filter(state -> !state.stopping())
                        .map(Sync.RunState::runId)
                        .filter(id -> run(id).filter(RemoteRun::mustStop).isPresent())
                        .toList(),
                Stream.concat(
                                report.runs().stream().map(Sync.RunState::runId).filter(id -> !runs.containsKey(id)),
                                report.checking().stream()
                                        .map(Sync.CheckState::runId)
                                        .filter(id -> !checks.containsKey(id)))
                        .toList(),
                checks.values().stream()
                        .flatMap(check -> check.unstarted(checks.size() == 1, clock.millis()).stream())
                        .toList(),
                askedToDrain ? true : null);
    }

    void reserve(RunClaim claim) {
        slotHolders.add(claim);
    }

    boolean hasSlotFor(RunClaim claim) {
        return slotHolders.contains(claim);
    }

    void release(RunClaim claim) {
        slotHolders.remove(claim);
    }

    void add(RemoteRun run) {
        reserve(RemoteRun.claimOf(run.placed));
        runs.put(run.placed.id(), run);
        wake();
    }

    void remove(RemoteRun run) {
        runs.remove(run.placed.id());
        release(RemoteRun.claimOf(run.placed));
        wake();
    }

    Optional<RemoteRun> run(String id) {
        return Optional.ofNullable(runs.get(id));
    }

    Collection<RemoteRun> runs() {
        return runs.values();
    }

    void add(RemoteCheck check) {
        checks.put(check.job.order().runId(), check);
        if (dropped) {
            check.lost("The runner " + name + " has just gone.");
        }
        wake();
    }

    void remove(RemoteCheck check) {
        checks.values().remove(check);
        wake();
    }

    Optional<RemoteCheck> check(String id) {
        return Optional.ofNullable(checks.get(id));
    }

    Collection<RemoteCheck> checks() {
        return checks.values();
    }

    int freeCheckSlots() {
        return state() == State.ONLINE && checks.values().stream().noneMatch(RemoteCheck::wantsRunnerAlone)
                ? latest.slots() - checks.size()
                : 0;
    }

    /** Returns nothing unless it checks the repository. One that is only unreachable still does, since it may be back in a moment. */
    Optional<RemoteChecks.Checker> asChecker(String repository) {
        return latest.checks().stream()
                .filter(offer -> offer.repository().equals(repository)
                        && latest.slots() > 0
                        && !latest.draining()
                        && !askedToDrain
                        && state() != State.LOST)
                .findFirst()
                .map(offer -> new RemoteChecks.Checker(id(), boards, offer.definition()));
    }

    RunnerId id() {
        return new RunnerId(name, latest.id());
    }

    boolean hasWorkedOn(Card card) {
        return card.worktree() != null && card.worktree().wasLentTo(id());
    }

    Sync.Report latest() {
        return latest;
    }

    BoardAccess boards() {
        return boards;
    }

    long contactAt() {
        return contactAt;
    }

    int freeSlots() {
        return state() == State.ONLINE ? latest.slots() - slotHolders.size() : 0;
    }

    Optional<Sync.AgentOffer> offerOf(String agentId) {
        return latest.agents().stream()
                .filter(agent -> agent.id().equals(agentId))
                .findFirst();
    }

    State state() {
        long now = clock.millis();
        Waiting call = waiting.get();
        if (latest.draining() && runs.isEmpty() && checks.isEmpty()) {
            return State.STOPPED;
        }
        if (now - contactAt > LOST_AFTER.toMillis()) {
            return State.LOST;
        }
        if (latest.sequence() < 0
                || ((call == null || call.answer.isDone())
                        && now - Math.max(contactAt, answeredAt) > QUIET_AFTER.toMillis())) {
            return State.UNREACHABLE;
        }
        return latest.draining() || askedToDrain ? State.DRAINING : State.ONLINE;
    }
}
