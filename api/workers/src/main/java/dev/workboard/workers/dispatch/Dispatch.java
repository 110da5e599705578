package dev.workboard.workers.dispatch;

import dev.workboard.command.Writer;
import dev.workboard.command.dispatch.ClaimToStart;
import dev.workboard.command.dispatch.Explain;
import dev.workboard.command.dispatch.Interruption;
import dev.workboard.command.dispatch.StopCard;
import dev.workboard.concurrent.Scheduler;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.rule.Hold;
import dev.workboard.domain.session.Session;
import dev.workboard.log.EventLog;
import dev.workboard.node.cluster.Cluster;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.node.config.SetupException;
import dev.workboard.node.wire.Failure;
import dev.workboard.query.bus.Queries;
import dev.workboard.workers.runtime.RunnerPool;
import dev.workboard.workers.runtime.WorkerRuntime;
import java.time.Duration;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The way in to dispatch, for callers and for the server's start and stop.
 *
 * <p>A {@link DispatchPass} claims a card on the {@link DispatchQueue}. The {@link Launcher} prepares its workspace and
 * starts its worker on another thread, the {@link Supervisor} watches the run and records its end, and the
 * {@link WorkspaceCleaner} then clears its folder away.
 */
public final class Dispatch implements AutoCloseable {
    private static final Duration SHUTDOWN_PATIENCE = Duration.ofSeconds(30);
    private static final WorkerRuntime.Ending SERVER_STOPPED = new WorkerRuntime.Ending(
            Session.Run.KILLED, "The server was stopped during the run.", Interruption.SERVER_STOPPED);

    private final DispatchQueue thread;
    private final SupervisedRuns runs;
    private final Writer writer;
    private final Cluster cluster;
    private final RunnerPool runners;
    private final ClaimWaiters waiting;
    private final LaunchOptions.Factory options;
    private final WorkspaceCleaner tidier;
    private final Supervisor supervisor;
    private final Launcher launcher;
    private final AutoDispatch automatic;
    private final LeaderRole leader;
    private final ClusterWorkers workers;
    private final DispatchTimers timers;
    private final Reviewers reviewers;

    public Dispatch(
            LiveSettings settings,
            InstantSource clock,
            EventLog log,
            Queries queries,
            Writer writer,
            Cluster cluster,
            WorkerRuntime runtime,
            RunnerPool runners,
            Workspaces workspaces,
            ClaimWaiters waiting,
            Scheduler scheduler) {
        thread = new DispatchQueue(scheduler);
        runs = new SupervisedRuns(workspaces);
        this.writer = writer;
        this.cluster = cluster;
        this.runners = runners;
        this.waiting = waiting;
        FolderLocks locks = new FolderLocks();
        options = new LaunchOptions.Factory(settings, runtime, runners, runs, workspaces);
        tidier = new WorkspaceCleaner(writer, workspaces, locks, runs, scheduler);
        supervisor = new Supervisor(clock, log, queries, writer, runs, tidier, thread);
        launcher = new Launcher(
                writer,
                runners,
                new LaunchPhases(settings, queries, writer, runtime, workspaces, locks),
                supervisor,
                cluster.node(),
                scheduler);
        automatic = new AutoDispatch(log, queries, thread, this::passFor);
        leader = new LeaderRole(
                cluster.leads(),
                thread,
                runtime,
                runners,
                runs,
                new OrphanedRuns(clock, writer, cluster, runtime, runs, supervisor),
                automatic::queuePass);
        workers = new ClusterWorkers(cluster, supervisor);
        reviewers = new Reviewers(queries, writer, cluster, launcher, options, thread);
        timers = new DispatchTimers(
                scheduler,
                clock,
                log,
                leader,
                new Sweeper(clock, log, writer),
                new ScheduleTrigger(queries, writer),
                new DispatchTimers.Work(this::isBusy, this::checkWorkUnderWay, () -> thread.execute(reviewers::start)));
    }

    /** In a cluster, the death of another node writes no event. */
    private boolean isBusy() {
        return runs.count() > 0
                || waiting.anyWaiting()
                || automatic.hasWaitingCards()
                || reviewers.hasWaitingCards()
                || !runners.agents().isEmpty()
                || cluster.shared();
    }

    private void checkWorkUnderWay() {
        if (cluster.shared()) {
            thread.execute(leader::settleOrphans);
        }
        automatic.queuePass();
        waiting.offerWork();
        runners.dropLost();
        supervisor.checkLimits();
    }

    /** Returns the event handlers that abort a worker which has lost its card. */
    public Supervisor supervisor() {
        return supervisor;
    }

    /** Returns the event handlers that start a pass on the boards which dispatch themselves. */
    public AutoDispatch automatic() {
        return automatic;
    }

    /**
     * Deals with the workers that the last server left: it resumes watching those on a Gateway, and ends the others and
     * fails their cards. Call it before the server takes calls.
     */
    public void recover() {
        try {
            leader.recover();
        } catch (CompletionException e) {
            throw new SetupException(Failure.of(e).message(), e);
        }
    }

    /** Returns how many runs this node supervises now, counting those that are still being launched. */
    public int workers() {
        return runs.count();
    }

    /**
     * Takes over the runs on runners and on the Gateway if this node now leads, or lets go of them if it no longer does,
     * and then runs {@code rest}. Both happen on the dispatch thread, so no card is claimed meanwhile.
     */
    public void changeLead(boolean leading, Runnable rest) {
        leader.change(leading, rest);
    }

    /** Returns when all that was handed to the dispatch thread is done. */
    public void awaitTurn() {
        thread.submit(() -> true).join();
    }

    /** Starts the background work: automatic passes, the checks of limits and orphaned runs, and the sweeps. */
    public void startTimers() {
        automatic.start(leader::leads);
        tidier.tidyLeftovers();
        timers.start();
    }

    /** Runs a pass, and answers when each card that it claimed has started or failed. */
    public CompletableFuture<DispatchPass.Report> pass(Requester caller, @Nullable BoardId board, long maxStarts) {
        return passFor(caller, board, maxStarts).runAndReport();
    }

    private DispatchPass passFor(Requester caller, @Nullable BoardId board, long maxStarts) {
        return new DispatchPass(thread, writer, cluster, launcher, options.of(caller), board, maxStarts);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the inner future is unwrapped at once
    public CompletableFuture<Launcher.Started> start(
            Requester caller, CardId card, @Nullable String provider, @Nullable String model) {
        LaunchOptions chosen = options.of(caller, provider, model);
        return thread.submit(() -> launcher.launch(
                        writer.send(new ClaimToStart(card, chosen.admission(), cluster.node()), caller.actor())
                                .join(),
                        chosen))
                .thenCompose(launch -> launch);
    }

    /** Blocks the card, and aborts its worker or its launch. Completes when that is gone. */
    public CompletableFuture<Card> stop(Requester caller, CardId id) {
        return workers.anyFor(id)
                .thenCompose(alive -> writer.send(new StopCard(id, alive), caller.actor()))
                .thenCompose(card -> workers.stop(id).thenApply(gone -> card));
    }

    /**
     * Lists what keeps a card from starting. On a board that dispatches itself, paths are checked against the access
     * that the board stores, not the caller's.
     */
    public CompletableFuture<List<Hold>> explain(Requester caller, CardId id) {
        HostAdmission admission = options.of(caller).admission();
        return writer.send(new Explain(id, admission.explaining(), admission::holdsOfReviewer), caller.actor());
    }

    /** Explains several cards, each in a command of its own so that other writers get their turn. One that is gone has no holds. */
    public CompletableFuture<Map<CardId, List<Hold>>> explainAll(Requester caller, List<CardId> cards) {
        Map<CardId, CompletableFuture<List<Hold>>> asked = new LinkedHashMap<>();
        cards.forEach(card -> asked.put(card, explain(caller, card).exceptionally(gone -> List.of())));
        return CompletableFuture.allOf(asked.values().toArray(CompletableFuture<?>[]::new))
                .thenApply(all -> {
                    Map<CardId, List<Hold>> holds = new LinkedHashMap<>();
                    asked.forEach((card, found) -> holds.put(card, found.join()));
                    return holds;
                });
    }

    /**
     * Ends the launches and the workers on this host, and records that on their cards. What cannot be recorded in time
     * is left to the next start.
     */
    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // the inner future is unwrapped at once
    public void close() {
        if (!thread.beginClosing()) {
            return;
        }
        timers.stop();
        waiting.close();
        CompletableFuture.supplyAsync(() -> supervisor.abortAll(SERVER_STOPPED), thread)
                .thenCompose(gone -> gone)
                .completeOnTimeout(null, SHUTDOWN_PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join();
        runners.standBy();
        launcher.shutdown();
        tidier.shutdown();
        thread.shutdown();
    }
}
