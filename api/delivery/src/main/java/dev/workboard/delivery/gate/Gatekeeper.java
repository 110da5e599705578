package dev.workboard.delivery.gate;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Writer;
import dev.workboard.command.gate.ChangeRound;
import dev.workboard.concurrent.Scheduler;
import dev.workboard.concurrent.TaskQueue;
import dev.workboard.delivery.change.CardWorktrees;
import dev.workboard.delivery.change.HandIn;
import dev.workboard.delivery.change.WorktreeCleanup;
import dev.workboard.delivery.change.WorktreeLeases;
import dev.workboard.delivery.landing.GateServices;
import dev.workboard.delivery.landing.Landing;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardChange.State;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.CardWorktree;
import dev.workboard.domain.card.Claim;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.PlanEvent;
import dev.workboard.domain.card.WorkEvent;
import dev.workboard.domain.redaction.EventRedacted;
import dev.workboard.log.EventLog;
import dev.workboard.node.cluster.Cluster;
import dev.workboard.node.config.Repository;
import dev.workboard.node.wire.Failure;
import dev.workboard.query.bus.Queries;
import dev.workboard.query.card.ReadCards;
import dev.workboard.query.gate.ListBusyRepositories;
import dev.workboard.query.gate.ListChanges;
import dev.workboard.table.SideTables;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.axonframework.eventhandling.EventHandler;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes each change at the gate its next step. The gate's events wake it, and it then acts on the cards' present state, so it picks up
 * after a restart or a change of leader with no record of its own. Each node hands in the work that was done on it; the leader checks and lands.
 * Each repository has its own share of tasks, so that a slow or broken one holds no other.
 */
@SuppressWarnings("FutureReturnValueIgnored") // looks log their own failures
public final class Gatekeeper implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Gatekeeper.class);

    /** This many changes of a repository are handed in side by side. */
    private static final int SIDE_BY_SIDE = Repository.CHECKS_BY_CORES;

    static final int LOOKED_AT = 1000;

    /** While anything waits at the gate it is looked at this often, since a remote's return writes no event. */
    static final Duration LOOK_AGAIN = Duration.ofSeconds(1);

    /** After this long, the node on which a card's worker ran is taken to be gone. */
    private static final Duration NODE_GONE = Claim.GRACE.plusMinutes(1);

    private final Repositories repositories;
    private final CardWorktrees worktrees;
    private final HandIn handIn;
    private final ChangeChecks checks;
    private final WorktreeCleanup cleanup;
    private final GateServices services;
    private final Queries queries;
    private final EventLog log;
    private final Cluster cluster;
    private final WorktreeLeases leases;
    private final GateTasks tasks;
    private final RepositoryWatch watch;
    private final TaskQueue looking;
    private Future<?> nextLook = CompletableFuture.completedFuture(null);
    private final AtomicBoolean lookQueued = new AtomicBoolean();
    private final LandingTurns turns;

    private volatile Set<ChangeRound> awaitingChecks = Set.of();
    private volatile boolean mayHaveLeftovers = true;
    private volatile boolean started;

    public Gatekeeper(
            GateServices services,
            List<Landing> landings,
            CardWorktrees worktrees,
            EventLog log,
            Cluster cluster,
            WorktreeLeases leases,
            Scheduler scheduler) {
        this.leases = leases;
        this.services = services;
        this.worktrees = worktrees;
        this.log = log;
        this.cluster = cluster;
        repositories = services.repositories();
        queries = services.queries();
        Writer writer = services.writer();
        handIn = new HandIn(repositories, worktrees, writer);
        checks = new ChangeChecks(services);
        cleanup = new WorktreeCleanup(repositories, worktrees);
        looking = scheduler.queue("the gate");
        tasks = new GateTasks(scheduler, this::wake);
        turns = new LandingTurns(services, landings, tasks, this::leads);
        watch = new RepositoryWatch(repositories, queries, writer, tasks);
        leases.onRelease(this::wake);
        repositories.onChange(this::wake);
    }

    public void start() {
        started = true;
        wake();
    }

    @EventHandler
    void on(GateEvent event) {
        wake();
    }

    @EventHandler
    void on(GateEvent.ChangeLanded event) {
        noteLeftovers();
    }

    @EventHandler
    void on(PlanEvent.CardArchived event) {
        noteLeftovers();
    }

    @EventHandler
    void on(PlanEvent.CardDeleted event) {
        noteLeftovers();
    }

    @EventHandler
    void on(PlanEvent.PartsFinished event) {
        noteLeftovers();
    }

    /** An archived card's change goes on when the card is restored. */
    @EventHandler
    void on(PlanEvent.CardRestored event) {
        wake();
    }

    /** A card's question is posted to its issue. */
    @EventHandler
    void on(WorkEvent.QuestionAsked event) {
        wake();
    }

    @EventHandler
    void on(EventRedacted event) {
        services.passed().clear();
    }

    private void noteLeftovers() {
        mayHaveLeftovers = true;
        wake();
    }

    /** Has it look soon. Beside the gate's own events, a change of the lead calls for that. */
    public void wake() {
        if (started && !lookQueued.getAndSet(true)) {
            looking.execute(() -> {
                lookQueued.set(false);
                look();
            });
        }
    }

    private boolean leads() {
        return started && cluster.leads();
    }

    private void look() {
        nextLook.cancel(false);
        Optional<Duration> next = Optional.of(LOOK_AGAIN);
        try {
            boolean troubled = watch.look(leads());
            List<Card> submitted = queries.ask(new ListBusyRepositories(State.CHECKING)).join().stream()
                    .flatMap(repository ->
                            queries.ask(new ListChanges(State.CHECKING, repository, LOOKED_AT)).join().stream())
                    .toList();
            awaitingChecks = submitted.stream().map(ChangeRound::of).collect(Collectors.toSet());
            submitted.forEach(this::advance);
            Optional<Duration> turnDue = leads() ? turns.take() : Optional.empty();
            next = troubled || !submitted.isEmpty() || mayHaveLeftovers ? next : turnDue;
            if (mayHaveLeftovers) {
                tasks.start(
                        "tidy",
                        this::tidy,
                        trouble -> LOG.warn("The worktrees could not be tidied: {}", Repositories.describe(trouble)));
            }
        } catch (RuntimeException e) {
            LOG.debug("The gate could not be looked at: {}", Failure.of(e).message());
        }
        next.ifPresent(delay -> nextLook = looking.after(delay, this::wake));
    }

    private void advance(Card card) {
        CardChange change = requireNonNull(card.change());
        ChangeRound round = ChangeRound.of(card);
        Consumer<IOException> hold = trouble -> services.hold(List.of(round), State.CHECKING, trouble);
        if (checks.waitsForBranch(card)) {
            if (leads()) {
                watch.poll(requireNonNull(change.repository()));
            }
        } else if (!HandIn.isDue(change)) {
            if (leads() && !services.turns().waits(card)) {
                tasks.start(
                        "change " + card.id(),
                        "checks of " + change.repository(),
                        checkedSideBySide(requireNonNull(change.repository())),
                        () -> checkIfUnchanged(card),
                        hold);
            }
        } else if (!leases.isLeased(card.id()) && !isOnRunner(card.id()) && isOursToHandIn(card, change)) {
            tasks.start(
                    "change " + card.id(),
                    "hand-ins of " + change.repository(),
                    SIDE_BY_SIDE,
                    () -> handIn.run(round),
                    hold);
        }
    }

    private int checkedSideBySide(String repository) {
        return repositories
                .settingsOf(repository)
                .map(settings -> services.checks().places(repository, settings))
                .orElse(SIDE_BY_SIDE);
    }

    /** Whether a runner still has the card's work. That is so before a new leader has begun to watch the run, too. */
    private boolean isOnRunner(CardId card) {
        return SideTables.read(log, tables -> tables.runnerRuns().anyFor(card));
    }

    private boolean isOursToHandIn(Card card, CardChange change) {
        boolean hadFolder = card.worktree() == null
                ? card.launchToken() != null
                : card.worktree().state() != CardWorktree.State.LOST;
        return worktrees.isOnThisNode(card)
                || (leads()
                        && (!cluster.shared()
                                || !hadFolder
                                || services.clock().millis() - change.since() > NODE_GONE.toMillis()));
    }

    /** The card was read before the last task on it may have ended, so it is read again. */
    private void checkIfUnchanged(Card seen) throws IOException {
        Card card = queries.ask(new ReadCards(Set.of(seen.id()))).join().get(seen.id());
        if (card != null && Objects.equals(card.change(), seen.change())) {
            checks.run(card, () -> leads() && awaitingChecks.contains(ChangeRound.of(seen)));
        }
    }

    private void tidy() throws IOException {
        mayHaveLeftovers = false;
        if (!cleanup.run(leases::isLeased)) {
            looking.after(LOOK_AGAIN, this::noteLeftovers);
        }
    }

    @Override
    public void close() {
        started = false;
        looking.abort();
        services.baselines().close();
        tasks.close();
    }
}
