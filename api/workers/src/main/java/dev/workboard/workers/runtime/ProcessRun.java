package dev.workboard.workers.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.command.dispatch.Interruption;
import dev.workboard.domain.card.RunEvent.LaunchAccepted;
import dev.workboard.domain.session.Session;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.slf4j.LoggerFactory;

/** One worker process, from its prompt to the end of its whole tree. */
final class ProcessRun implements WorkerRuntime.Run {
    static final Duration LAST_OUTPUT = Duration.ofSeconds(2);
    private static final int TEMPORARY_FAILURE = 75;

    private final LaunchAccepted accepted;
    private final Process process;
    private final Runnable cleanUp;
    private final CompletableFuture<WorkerRuntime.Ending> decided = new CompletableFuture<>();
    private final CompletableFuture<WorkerRuntime.Ending> over = new CompletableFuture<>();

    ProcessRun(LaunchAccepted accepted, Process process, Runnable cleanUp) {
        this.accepted = accepted;
        this.process = process;
        this.cleanUp = cleanUp;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // it cannot fail
    void begin(String prompt, OutputStream output) {
        process.onExit().thenRun(() -> decided.complete(endingOf(process.exitValue())));
        copy("prompt", new ByteArrayInputStream(prompt.getBytes(UTF_8)), process.getOutputStream());
        Thread reading = copy("output", process.getInputStream(), output);
        start("watch", () -> {
            WorkerRuntime.Ending ending = decided.join();
            try {
                ProcessTree.end(process.toHandle(), accepted.runId());
                reading.join(LAST_OUTPUT.toMillis());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            } finally {
                cleanUp.run();
                over.complete(ending);
            }
        });
    }

    private static Thread copy(String name, InputStream from, OutputStream to) {
        return start(name, () -> {
            try (from;
                    to) {
                from.transferTo(to);
            } catch (IOException closed) {
                LoggerFactory.getLogger(ProcessRun.class).debug("A worker closed its {}", name, closed);
            }
        });
    }

    static Thread daemon(String name, Runnable task) {
        Thread thread = new Thread(task, "workboard-worker-" + name);
        thread.setDaemon(true);
        return thread;
    }

    static Thread start(String name, Runnable task) {
        Thread thread = daemon(name, task);
        thread.start();
        return thread;
    }

    /** A plain command says with the status {@code EX_TEMPFAIL} that its provider is busy. */
    private static WorkerRuntime.Ending endingOf(int status) {
        return status == 0
                ? new WorkerRuntime.Ending(Session.Run.COMPLETED, null)
                : new WorkerRuntime.Ending(
                        Session.Run.FAILED,
                        "The worker exited with status " + status + ".",
                        status == TEMPORARY_FAILURE ? Interruption.rateLimited(null) : null);
    }

    @Override
    public LaunchAccepted accepted() {
        return accepted;
    }

    @Override
    public CompletableFuture<WorkerRuntime.Ending> ending() {
        return over;
    }

    @Override
    public void abort(WorkerRuntime.Ending why) {
        decided.complete(why);
    }
}
