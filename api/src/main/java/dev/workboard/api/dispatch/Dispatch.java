package dev.workboard.api.dispatch;

import dev.workboard.api.Workboard;
import dev.workboard.api.access.AccessKeys;
import dev.workboard.api.access.Caller;
import dev.workboard.api.config.SetupException;
import dev.workboard.api.runtime.RunOutput;
import dev.workboard.api.runtime.WorkerRuntime;
import dev.workboard.api.wire.Failure;
import dev.workboard.command.dispatch.Admission;
import dev.workboard.command.dispatch.ClaimNext;
import dev.workboard.command.dispatch.ClaimToStart;
import dev.workboard.command.dispatch.Explain;
import dev.workboard.command.dispatch.FailAbandonedRuns;
import dev.workboard.command.dispatch.StopCard;
import dev.workboard.command.session.ReportSessions;
import dev.workboard.command.session.SessionFacts;
import dev.workboard.command.session.SweepSessions;
import dev.workboard.domain.Actor;
import dev.workboard.domain.Unavailable;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.PlanEvent.CardDeleted;
import dev.workboard.domain.card.RecordEvent;
import dev.workboard.domain.card.RecordEvent.LinksRemoved;
import dev.workboard.domain.card.WorkEvent.ClaimRenewed;
import dev.workboard.domain.rule.Hold;
import dev.workboard.domain.session.Session;
import dev.workboard.domain.workspace.WorkspaceAccess;
import dev.workboard.log.Write;
import dev.workboard.projection.StateTable;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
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
    private static final Actor LIFECYCLE = Actor.system("lifecycle");

    /** Few enough to give other boards and callers their turn. A pass that starts anything causes the next. */
    private static final int AUTOMATIC_STARTS = 8;

    private final Workboard workboard;
    private final WorkerRuntime runtime;
    private final ScheduledExecutorService launching = thread("workboard-dispatch");
    private final ScheduledExecutorService timer = thread("workboard-timer");
    private final Supervisor supervisor;
    private final Launcher launcher;
    private final WaitingRoom waiting;
    private final AtomicBoolean passQueued = new AtomicBoolean();
    private volatile List<Board> automaticBoards = List.of();
    private volatile boolean closed;

    public Dispatch(Workboard workboard, WorkerRuntime runtime) {
        this.workboard = workboard;
        this.runtime = runtime;
        Workspaces workspaces = new Workspaces(workboard);
        supervisor = new Supervisor(workboard, workspaces, launching);
        launcher = new Launcher(workboard, runtime, workspaces, supervisor);
        waiting = new WaitingRoom(workboard);
        workboard.views().listen((progress, writes) -> saw(writes));
    }

    private static ScheduledExecutorService thread(String name) {
        ScheduledThreadPoolExecutor executor = new ScheduledThreadPoolExecutor(1, task -> new Thread(task, name));
        executor.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        return executor;
    }

    /** Before a server takes calls: takes up the workers that its predecessor left on a Gateway; ends the others, and fails their cards. */
    public void recover() {
        long now = workboard.clock().millis();
        List<SessionFacts> orphans = runtime.endOrphans().stream()
                .map(run -> SessionFacts.ofRun(run.sessionKey(), null, run.runId(), Session.Run.KILLED, now))
                .toList();
        try {
            workboard
                    .writer()
                    .send(new FailAbandonedRuns(launcher.resumeAll()), Supervisor.ACTOR)
                    .join();
            workboard
                    .writer()
                    .send(new ReportSessions(orphans), Supervisor.ACTOR)
                    .join();
        } catch (CompletionException e) {
            throw new SetupException(Failure.of(e).message(), e);
        }
    }

    /** How many are running now. */
    public int workers() {
        return supervisor.count();
    }

    public void startTimers() {
        workboard.views().listen((progress, writes) -> {
            if (writes.stream().anyMatch(write -> Board.STREAM.owns(write.stream()))) {
                readAutomaticBoards();
            }
            if (writes.stream().anyMatch(Dispatch::mayLetACardStart)) {
                queueAutomaticPass();
            }
        });
        readAutomaticBoards();
        launching.execute(logged(supervisor::tidyAll));
        timer.scheduleWithFixedDelay(
                logged(() -> {
                    queueAutomaticPass();
                    waiting.stir();
                    supervisor.checkLimits();
                }),
                0,
                1,
                TimeUnit.SECONDS);
        timer.scheduleWithFixedDelay(
                logged(() ->
                        workboard.writer().send(new SweepSessions(), LIFECYCLE).join()),
                0,
                60,
                TimeUnit.SECONDS);
    }

    private void saw(List<Write> writes) {
        supervisor.saw(writes);
        AccessKeys.revokedIn(writes).forEach(waiting::evict);
        if (writes.stream().anyMatch(Dispatch::mayLetACardStart)) {
            waiting.stir();
        }
        writes.stream()
                .filter(write -> write.has(CardDeleted.class))
                .forEach(write ->
                        new RunOutput(workboard.folder(), new CardId(Card.STREAM.idOf(write.stream()))).delete());
    }

    private static boolean mayLetACardStart(Write write) {
        return write.events().stream()
                .anyMatch(event -> !(event instanceof ClaimRenewed || event instanceof RecordEvent)
                        || event instanceof LinksRemoved);
    }

    private synchronized void readAutomaticBoards() {
        automaticBoards = workboard.queries().askAsIs(views -> StateTable.BOARDS.all(views.sql())).stream()
                .filter(board -> board.autoDispatch().isPresent())
                .toList();
    }

    private synchronized void queueAutomaticPass() {
        if (!closed && !automaticBoards.isEmpty() && !passQueued.getAndSet(true)) {
            launching.execute(() -> {
                passQueued.set(false);
                automaticBoards.forEach(board -> logged(() -> new Pass(
                                        workboard,
                                        launcher,
                                        order(AUTOMATIC, board.autoDispatch().orElseThrow(), null, null),
                                        board.id())
                                .run(AUTOMATIC_STARTS, () -> closed))
                        .run());
            });
        }
    }

    private static Runnable logged(Runnable task) {
        return () -> {
            try {
                task.run();
            } catch (RuntimeException e) {
                LOG.warn(
                        "Background work failed, and will be tried again: {}",
                        Failure.of(e).message());
            }
        };
    }

    private Launcher.Order order(
            Actor actor, WorkspaceAccess access, @Nullable String provider, @Nullable String model) {
        return new Launcher.Order(actor, new HostAdmission(workboard.settings(), runtime, access), provider, model);
    }

    CompletableFuture<Pass.Report> pass(Caller caller, @Nullable BoardId board, long maxStarts) {
        Pass pass = new Pass(workboard, launcher, order(caller.actor(), caller.access(), null, null), board);
        return inTurn(() -> pass.report(pass.run(maxStarts, () -> closed)));
    }

    CompletableFuture<Launcher.Started> start(
            Caller caller, CardId card, @Nullable String provider, @Nullable String model) {
        Launcher.Order order = order(caller.actor(), caller.access(), provider, model);
        return inTurn(() -> launcher.launch(
                workboard
                        .writer()
                        .send(new ClaimToStart(card, order.admission()), caller.actor())
                        .join(),
                order));
    }

    private <T> CompletableFuture<T> inTurn(Supplier<T> work) {
        return CompletableFuture.supplyAsync(
                () -> {
                    if (closed) {
                        throw new Unavailable("The server is shutting down.", null);
                    }
                    return work.get();
                },
                launching);
    }

    /** Answers when the worker is gone. */
    CompletableFuture<Card> stop(Caller caller, CardId id) {
        return workboard
                .writer()
                .send(new StopCard(id, supervisor.hasWorker(id)), caller.actor())
                .thenCompose(card -> supervisor
                        .abort(id, new WorkerRuntime.Ending(Session.Run.ABORTED, "Stopped by an operator."))
                        .thenApply(gone -> card));
    }

    /** On a board that dispatches itself, the authority that counts is the board's. */
    CompletableFuture<List<Hold>> explain(Caller caller, CardId id) {
        Admission admission = (card, board) -> new HostAdmission(
                        workboard.settings(),
                        runtime,
                        Optional.ofNullable(board).flatMap(Board::autoDispatch).orElse(caller.access()))
                .holds(card, board);
        return workboard.writer().send(new Explain(id, admission), caller.actor());
    }

    CompletableFuture<WaitingRoom.Answer> claimNext(Caller caller, ClaimNext command, Duration patience) {
        return waiting.claimNext(command, caller.actor(), patience);
    }

    /** Ends the workers on this host, and fails the cards that they still hold. What cannot be recorded in time, the next start does. */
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
                        () -> supervisor.abortAll(
                                new WorkerRuntime.Ending(Session.Run.KILLED, "The server was stopped during the run.")),
                        launching)
                .thenCompose(gone -> gone)
                .completeOnTimeout(null, 30, TimeUnit.SECONDS)
                .join();
        launching.shutdown();
    }
}
