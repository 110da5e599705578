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
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** One worker process, from its prompt to the end of its whole tree. */
final class ProcessRun implements WorkerRuntime.Run {
    private static final Duration LAST_OUTPUT = Duration.ofSeconds(2);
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

    @SuppressWarnings("FutureReturnValueIgnored") // these cannot fail
    void begin(String prompt, OutputStream output, Executor executor) {
        process.onExit().thenRun(() -> decided.complete(endingOf(process.exitValue())));
        executor.execute(() -> copy(new ByteArrayInputStream(prompt.getBytes(UTF_8)), process.getOutputStream()));
        CompletableFuture<Void> reading =
                CompletableFuture.runAsync(() -> copy(process.getInputStream(), output), executor);
        decided.thenAcceptAsync(
                ending -> {
                    try {
                        ProcessTree.end(process.toHandle(), accepted.runId());
                        awaitLastOutput(reading);
                    } finally {
                        cleanUp.run();
                        over.complete(ending);
                    }
                },
                executor);
    }

    /** Waits a moment for the reader of a process that has ended. Something that could not be ended may still hold its pipe. */
    static void awaitLastOutput(CompletableFuture<Void> reading) {
        reading.exceptionally(failure -> {
                    LoggerFactory.getLogger(ProcessRun.class).warn("A worker's output could not be read", failure);
                    return null;
                })
                .completeOnTimeout(null, LAST_OUTPUT.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    private static void copy(InputStream from, OutputStream to) {
        try (from;
                to) {
            from.transferTo(to);
        } catch (IOException closed) {
            LoggerFactory.getLogger(ProcessRun.class).debug("A worker closed a pipe", closed);
        }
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
