package dev.workboard.workers.runtime;

import static java.util.Objects.requireNonNull;

import dev.workboard.domain.Values;
import dev.workboard.domain.session.Session;
import dev.workboard.workers.engine.Confinement;
import dev.workboard.workers.isolation.Bubblewrap;
import dev.workboard.workers.isolation.OpenSandbox;
import dev.workboard.workers.isolation.Sandbox;
import dev.workboard.workers.isolation.SessionFolders;
import dev.workboard.workers.runtime.WorkerRuntime.Job;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The sandboxes of one run: its worker's, and that of the repository's setup, which gets neither the provider nor Workboard. */
final class RunSandboxes implements AutoCloseable {
    private final List<OpenSandbox> opened = new ArrayList<>();
    private @Nullable OpenSandbox worker;
    private @Nullable OpenSandbox setup;
    private Confinement confinement = Confinement.NONE;

    static RunSandboxes open(Bubblewrap bubblewrap, SessionFolders sessions, Job job, String url) throws IOException {
        RunSandboxes sandboxes = new RunSandboxes();
        boolean isolated = bubblewrap.isolates(job.agent());
        job.recorder().isolated(isolated);
        WorkerRuntime.Source source = job.source();
        try {
            if (isolated) {
                sandboxes.openForWorker(bubblewrap, sessions, job, url);
            } else if (job.agent().prefersIsolation()) {
                sandboxes.confinement = Confinement.OWN_SANDBOX;
            }
            if (source != null && source.needsSetup() && (isolated || source.isolated())) {
                sandboxes.setup = sandboxes.open(bubblewrap, job, source.setup(), null);
            }
            return sandboxes;
        } catch (IOException | RuntimeException e) {
            sandboxes.close();
            throw e;
        }
    }

    /** A reviewer has sessions of its own, so that it neither reads the author's nor finds anything that the author has left. */
    private void openForWorker(Bubblewrap bubblewrap, SessionFolders folders, Job job, String url) throws IOException {
        String agent = Bubblewrap.nameOf(job.agent());
        Path sessions = agent == null
                ? null
                : folders.of(
                        job.cardId(),
                        job.role() == WorkerRuntime.Role.REVIEW ? "review/" + job.provisionalRunId() : job.agentId());
        OpenSandbox sandbox = open(
                bubblewrap,
                job,
                requireNonNull(job.agent().command()).words(),
                new Sandbox.Worker(
                        url, agent, Values.or(job.model(), job.agent().model()), sessions));
        worker = sandbox;
        confinement = new Confinement(sandbox.prefix(), sessions, false);
    }

    private OpenSandbox open(Bubblewrap bubblewrap, Job job, List<String> command, Sandbox.@Nullable Worker asWorker)
            throws IOException {
        WorkerRuntime.Source source = job.source();
        OpenSandbox sandbox = bubblewrap.open(new Sandbox(
                job.folder(),
                source == null ? List.of() : source.borrowed(),
                command,
                asWorker,
                source == null ? null : Sandbox.cacheOfWorkers(source.repository())));
        sandbox.onContact(job.recorder()::contacted);
        opened.add(sandbox);
        return sandbox;
    }

    Confinement confinement() {
        return confinement;
    }

    List<String> setupPrefix() {
        return setup == null ? List.of() : setup.prefix();
    }

    String addressOf(String workboard) {
        return worker == null ? workboard : worker.addressOf(workboard);
    }

    /** The worker's process runs the setup first, so the limits hold for both. */
    void watch(Process process) {
        if (worker != null) {
            worker.watch(process);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // it cannot fail
    void abortOverLimit(WorkerRuntime.Run run, Consumer<String> output) {
        if (worker != null) {
            worker.exceeded().thenApply("The worker passed a limit. "::concat).thenAccept(reason -> {
                output.accept(reason);
                run.abort(new WorkerRuntime.Ending(Session.Run.FAILED, reason));
            });
        }
    }

    @Override
    public void close() {
        opened.forEach(OpenSandbox::close);
    }
}
