package dev.workboard.workers.dispatch;

import dev.workboard.command.Writer;
import dev.workboard.command.dispatch.ClaimToStart;
import dev.workboard.command.dispatch.Explain;
import dev.workboard.command.dispatch.Interruption;
import dev.workboard.command.dispatch.StopCard;
import dev.workboard.domain.Actor;
import dev.workboard.domain.Unavailable;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.rule.Hold;
import dev.workboard.domain.session.Session;
import dev.workboard.domain.workspace.WorkspaceAccess;
import dev.workboard.log.EventLog;
import dev.workboard.node.cluster.Cluster;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.node.config.SetupException;
import dev.workboard.node.wire.Failure;
import dev.workboard.query.bus.Queries;
import dev.workboard.workers.runtime.WorkerRuntime;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Starts and supervises workers. Passes and launches take turns on one thread, so they never overlap. On a server it
 * also acts by itself: whenever a write may have let a card start, and each second for dates and deadlines.
 */
@SuppressWarnings("FutureReturnValueIgnored") // background tasks log their own failures
public final class Dispatch implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Dispatch.class);
    private static final Actor AUTOMATIC = Actor.system("auto-dispatch");

    /**
     * The most workers that one automatic pass starts, so that other boards and callers get their turn. The events of a
     * start cause another pass, which goes on with the rest.
     */
    private static final int AUTOMATIC_STARTS = 8;

    private final LiveSettings settings;
    private final Writer writer;
    private final Cluster cluster;
    private final WorkerRuntime runtime;
    private final Workspaces workspaces;
    private final ScheduledExecutorService launching = thread("workboard-dispatch");
    private final ScheduledExecutorService timer = thread("workboard-timer");
    private final Supervisor supervisor;
    private final Launcher launcher;
    private final WaitingRoom waiting;
    private final OrphanedRuns orphans;
    private final AutoDispatch automatic;
    private final ClusterWorkers workers;
    private final Sweeper sweeper;
    private final Scheduler scheduler;
    private final Reviewers reviewers;
    /** Whether this node leads, and so runs the automatic passes and the sweeps. */
    private volatile boolean leads;

    private volatile boolean closed;

    public Dispatch(
            LiveSettings settings,
            InstantSource clock,
            EventLog log,
            Queries queries,
            Writer writer,
            Cluster cluster,
            WorkerRuntime runtime,
            Workspaces workspaces,
            WaitingRoom waiting) {
        this.settings = settings;
        this.writer = writer;
        this.cluster = cluster;
        this.runtime = runtime;
        this.workspaces = workspaces;
        this.waiting = waiting;
        supervisor = new Supervisor(clock, log, queries, writer, workspaces, launching);
        launcher = new Launcher(settings, queries, writer, runtime, workspaces, supervisor);
        orphans = new OrphanedRuns(clock, writer, cluster, runtime, launcher, supervisor);
        automatic = new AutoDispatch(queries, launching, this::passAutomatically);
        workers = new ClusterWorkers(cluster, supervisor);
        reviewers = new Reviewers(queries, writer, launcher);
        sweeper = new Sweeper(clock, log, writer);
        scheduler = new Scheduler(queries, writer);
        leads = cluster.leads();
    }

    /** Returns the event handlers that abort a worker which has lost its card. */
    public Supervisor supervisor() {
        return supervisor;
    }

    /** Returns the event handlers that start a pass on the boards which dispatch themselves. */
    public AutoDispatch automatic() {
        return automatic;
    }

    private static ScheduledExecutorService thread(String name) {
        ScheduledThreadPoolExecutor executor = new ScheduledThreadPoolExecutor(
                1, task -> new Thread(task, name), new ThreadPoolExecutor.DiscardPolicy());
        executor.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        return executor;
    }

    /**
     * Deals with the workers that the last server left: it resumes watching those on a Gateway, and ends the others and
     * fails their cards. Call it before the server takes calls.
     */
    public void recover() {
        try {
            if (leads) {
                takeOverRunners();
            }
            orphans.recover(leads);
        } catch (CompletionException e) {
            throw new SetupException(Failure.of(e).message(), e);
        }
    }

    /** Returns how many workers this node supervises now. */
    public int workers() {
        return supervisor.count();
    }

    /**
     * Takes over the runs on the Gateway if this node now leads, or lets go of them if it no longer does, and then runs
     * {@code rest}. Both happen on the launching thread, so launches wait meanwhile.
     */
    public void changeLead(boolean leading, Runnable rest) {
        launching.execute(() -> {
            leads = leading;
            logged(leading ? this::settleOrphans : this::handOver).run();
            rest.run();
        });
    }

    private void settleOrphans() {
        if (leads && !closed) {
            takeOverRunners();
        }
        orphans.settle(leads);
    }

    private void takeOverRunners() {
        launcher.takeOverRunners(automatic::queuePass);
    }

    private void handOver() {
        runtime.standBy();
        supervisor.handOver();
    }

    /** Returns when all that was handed to the launching thread is done. */
    public void awaitTurn() {
        onLaunchingThread(() -> true).join();
    }

    /**
     * Starts the background work: automatic passes, the checks of limits and orphaned runs, and the sweeps.
     */
    public void startTimers() {
        automatic.start();
        launching.execute(logged(supervisor::tidyAll));
        launching.scheduleWithFixedDelay(whileLeading(this::startReviewers), 1, 1, TimeUnit.SECONDS);
        if (cluster.shared()) {
            launching.scheduleWithFixedDelay(logged(this::settleOrphans), 1, 1, TimeUnit.SECONDS);
        }
        timer.scheduleWithFixedDelay(
                logged(() -> {
                    automatic.queuePass();
                    waiting.offerWork();
                    runtime.checkRunners();
                    supervisor.checkLimits();
                }),
                0,
                1,
                TimeUnit.SECONDS);
        timer.scheduleWithFixedDelay(whileLeading(sweeper::sweepCards), 0, 1, TimeUnit.SECONDS);
        timer.scheduleWithFixedDelay(whileLeading(scheduler::fireDue), 0, 1, TimeUnit.SECONDS);
        timer.scheduleWithFixedDelay(whileLeading(sweeper::sweepSideTables), 0, 60, TimeUnit.SECONDS);
    }

    private Runnable whileLeading(Runnable task) {
        return logged(() -> {
            if (leads) {
                task.run();
            }
        });
    }

    private void startReviewers() {
        if (!closed) {
            reviewers.start(options(AUTOMATIC, WorkspaceAccess.within(List.of()), null, null), cluster.node());
        }
    }

    private void passAutomatically(Board board) {
        if (leads && !closed) {
            logged(() -> new DispatchPass(
                                    writer,
                                    cluster,
                                    launcher,
                                    options(AUTOMATIC, board.autoDispatch().orElseThrow(), null, null),
                                    board.id())
                            .run(AUTOMATIC_STARTS, () -> closed))
                    .run();
        }
    }

    /**
     * Wraps a background task so that a failure is logged and does not cancel its schedule. An unavailable log is not
     * logged here, since the writer and the views report that themselves.
     */
    private static Runnable logged(Runnable task) {
        return () -> {
            try {
                task.run();
            } catch (RuntimeException e) {
                Failure failure = Failure.of(e);
                if (failure.retryable() == null) {
                    LOG.warn("Background work failed, and will be tried again: {}", failure.message());
                }
            }
        };
    }

    private Launcher.Options options(
            Actor actor, WorkspaceAccess access, @Nullable String provider, @Nullable String model) {
        return new Launcher.Options(actor, admission(access, provider), provider, model);
    }

    private HostAdmission admission(WorkspaceAccess access, @Nullable String provider) {
        return new HostAdmission(settings.now(), runtime, access, provider, supervisor, workspaces);
    }

    public CompletableFuture<DispatchPass.Report> pass(Requester caller, @Nullable BoardId board, long maxStarts) {
        DispatchPass pass = new DispatchPass(
                writer, cluster, launcher, options(caller.actor(), caller.access(), null, null), board);
        return onLaunchingThread(() -> pass.report(pass.run(maxStarts, () -> closed)));
    }

    public CompletableFuture<Launcher.Started> start(
            Requester caller, CardId card, @Nullable String provider, @Nullable String model) {
        Launcher.Options options = options(caller.actor(), caller.access(), provider, model);
        return onLaunchingThread(() -> launcher.launch(
                writer.send(new ClaimToStart(card, options.admission(), cluster.node()), caller.actor())
                        .join(),
                options));
    }

    private <T> CompletableFuture<T> onLaunchingThread(Supplier<T> work) {
        return closed
                ? CompletableFuture.failedFuture(new Unavailable("The server is shutting down.", null))
                : CompletableFuture.supplyAsync(
                        () -> {
                            if (closed) {
                                throw new Unavailable("The server is shutting down.", null);
                            }
                            return work.get();
                        },
                        launching);
    }

    /** Blocks the card and aborts its worker. Completes when the worker is gone. */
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
        HostAdmission admission = admission(caller.access(), null);
        return writer.send(new Explain(id, admission.explaining(), admission::holdsOfReviewer), caller.actor());
    }

    /**
     * Ends the workers on this host, and fails the cards that they still hold. What cannot be recorded within 30
     * seconds is left to the next start.
     */
    @Override
    public void close() {
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
        }
        timer.shutdown();
        waiting.close();
        CompletableFuture.supplyAsync(
                        () -> supervisor.abortAll(new WorkerRuntime.Ending(
                                Session.Run.KILLED,
                                "The server was stopped during the run.",
                                Interruption.SERVER_STOPPED)),
                        launching)
                .thenCompose(gone -> gone)
                .completeOnTimeout(null, 30, TimeUnit.SECONDS)
                .join();
        runtime.standBy();
        launching.shutdown();
    }
}
