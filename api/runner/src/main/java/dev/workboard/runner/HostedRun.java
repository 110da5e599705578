package dev.workboard.runner;

import dev.workboard.command.dispatch.Interruption;
import dev.workboard.delivery.check.CheckSuite;
import dev.workboard.delivery.check.SetupCache;
import dev.workboard.delivery.worktree.Worktree;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import dev.workboard.domain.session.Session;
import dev.workboard.node.config.Agent;
import dev.workboard.node.config.Argv;
import dev.workboard.node.config.Settings;
import dev.workboard.table.RunnerRunTable.Code;
import dev.workboard.workers.fleet.Sync;
import dev.workboard.workers.runtime.RunKeys;
import dev.workboard.workers.runtime.WorkerProcesses;
import dev.workboard.workers.runtime.WorkerRuntime;
import dev.workboard.workers.runtime.WorkerRuntime.Ending;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** One run on this runner, on a thread of its own: it fetches the code, watches the worker, and hands the work in. */
final class HostedRun {

    private static final Ending STOPPED = new Ending(Session.Run.ABORTED, "The server has ended the run.");

    final Sync.Start start;
    final RunReporter reporter;
    final CompletableFuture<Void> done = new CompletableFuture<>();

    private final Settings settings;
    private final RunnerWorktrees worktrees;
    private final SetupCache setups;
    private final WorkerProcesses processes;
    private final CompletableFuture<Ending> stopped = new CompletableFuture<>();
    private volatile WorkerRuntime.@Nullable Run worker;
    private volatile boolean forgotten;

    HostedRun(
            Sync.Start start,
            Settings settings,
            RunnerWorktrees worktrees,
            SetupCache setups,
            WorkerProcesses processes) {
        this.start = start;
        this.settings = settings;
        this.worktrees = worktrees;
        this.setups = setups;
        this.processes = processes;
        reporter = new RunReporter(start);
    }

    /** Begins once the card's earlier runs on this runner have left its folder. */
    void begin(CompletableFuture<?> earlier, Executor executor) {
        executor.execute(() -> {
            Ending ending =
                    new Ending(Session.Run.FAILED, "The runner failed while it watched the worker; its log says why.");
            try {
                earlier.join();
                ending = run();
            } catch (ServerClient.Refused e) {
                ending = new Ending(
                        Session.Run.FAILED,
                        e.getMessage(),
                        e.reason.equals(Text.word(Refusal.Reason.REPOSITORY)) ? Interruption.REPOSITORY_AWAY : null);
            } catch (IOException e) {
                ending = new Ending(Session.Run.FAILED, "The runner could not carry the run out: " + e.getMessage());
            } finally {
                reporter.end(ending);
                done.complete(null);
            }
        });
    }

    private Ending run() throws IOException {
        Agent agent = settings.agent(start.agentId(), start.provider());
        if (agent.command() == null) {
            throw new IOException("its settings have no command for " + start.agentId());
        }
        Code code = start.code();
        Path own = worktrees.folderOf(start);
        try {
            if (code == null) {
                return work(
                        agent,
                        agent.workspace() == null ? Files.createDirectories(own) : Path.of(agent.workspace()),
                        null);
            }
            RunnerWorktrees.Lent lent = worktrees.checkOut(start, code, () -> !stopped.isDone());
            boolean holdsWork = !start.reviews();
            try {
                Ending ending = work(agent, own, setUp(agent, code, lent.worktree()));
                holdsWork = holdsWork && !worktrees.handIn(start, code, lent, () -> !forgotten);
                return ending;
            } finally {
                worktrees.release(lent, holdsWork);
            }
        } finally {
            own.toFile().delete();
        }
    }

    /** Gives the worktree the result of the runner's setup, or else leaves the setup to the run. */
    private WorkerRuntime.Source setUp(Agent agent, Code code, Worktree worktree) throws IOException {
        Settings.Runner own = settings.runner();
        Argv setup = own.setup().get(code.repository());
        CheckSuite.Definition definition = new CheckSuite.Definition(
                code.repository(),
                setup,
                own.setupInputs().getOrDefault(code.repository(), List.of()),
                Map.of(),
                own.checkSeconds(),
                processes.isolates(agent),
                List.of(),
                null,
                List.of());
        boolean isSetUp;
        try {
            isSetUp = setups.provide(definition, worktree, code.base(), () -> !stopped.isDone(), () -> {});
        } catch (CancellationException stoppedMeanwhile) {
            isSetUp = false;
        }
        return new WorkerRuntime.Source(
                code.repository(), worktree.borrowed(), setup == null ? List.of() : setup.words(), isSetUp, false);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // it cannot fail
    private Ending work(Agent agent, Path folder, WorkerRuntime.@Nullable Source source) throws IOException {
        if (stopped.isDone()) {
            return STOPPED;
        }
        WorkerRuntime.Run started = processes.start(
                new WorkerRuntime.Job(
                        start.cardId(),
                        start.boardId(),
                        start.runId(),
                        start.agentId(),
                        start.sessionKey(),
                        (hasEngine, boards) -> start.prompt(),
                        start.claimToken(),
                        folder,
                        false,
                        start.provider(),
                        start.model(),
                        agent,
                        reporter,
                        source,
                        start.role()),
                start.runId(),
                new RunKeys.Lent(start.token(), () -> {}),
                isTranscript -> reporter.output);
        worker = started;
        stopped.thenAccept(started::abort);
        return started.ending().join();
    }

    Sync.RunState report(int mostBytes) {
        WorkerRuntime.Run running = worker;
        return reporter.report(mostBytes, running != null && running.takeSignOfLife(), stopped.isDone());
    }

    void stop() {
        stopped.complete(STOPPED);
    }

    /** Ends the worker and hands nothing in, since the run has lost its card. */
    void forget() {
        forgotten = true;
        stop();
    }

    boolean isForgotten() {
        return forgotten;
    }
}
