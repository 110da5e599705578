package dev.workboard.workers.runtime;

import dev.workboard.domain.card.RunEvent.LaunchAccepted;
import dev.workboard.domain.session.Session;
import dev.workboard.workers.engine.BoundedLines;
import dev.workboard.workers.runtime.WorkerRuntime.Ending;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A run whose worker is started only when nothing of the repository's setup is left, so that the setup cannot see its tokens or its prompt. */
final class RunAfterSetup implements WorkerRuntime.Run {
    interface Starter {
        WorkerRuntime.Run start() throws IOException;
    }

    private final LaunchAccepted accepted;
    private final CompletableFuture<Ending> aborted = new CompletableFuture<>();
    private final CompletableFuture<Ending> over = new CompletableFuture<>();
    private volatile WorkerRuntime.@Nullable Run worker;

    RunAfterSetup(LaunchAccepted accepted) {
        this.accepted = accepted;
    }

    /** {@code cleanUp} is run only if the worker never starts, since a worker cleans up after itself. */
    @SuppressWarnings("FutureReturnValueIgnored") // it cannot fail
    void begin(Process setup, Consumer<String> output, Starter starter, Runnable cleanUp, Executor executor) {
        CompletableFuture<Void> reading =
                CompletableFuture.runAsync(() -> read(setup.getInputStream(), output), executor);
        executor.execute(() -> {
            Ending ending = new Ending(Session.Run.FAILED, "The worker could not be started after the setup.");
            try {
                CompletableFuture.anyOf(setup.onExit(), aborted).join();
                ProcessTree.end(setup.toHandle(), accepted.runId());
                ProcessRun.awaitLastOutput(reading);
                if (!aborted.isDone()) {
                    WorkerRuntime.Run started = starter.start();
                    worker = started;
                    aborted.thenAccept(started::abort);
                    started.ending().thenAccept(over::complete);
                }
            } catch (IOException e) {
                ending = new Ending(Session.Run.FAILED, "The worker could not be started: " + e.getMessage());
            } finally {
                if (worker == null) {
                    cleanUp.run();
                    over.complete(aborted.getNow(ending));
                }
            }
        });
    }

    private static void read(InputStream stream, Consumer<String> output) {
        try (stream) {
            BoundedLines lines = new BoundedLines(stream);
            for (BoundedLines.Line line = lines.next(); line != null; line = lines.next()) {
                output.accept(line.text());
            }
        } catch (IOException closed) {
            LoggerFactory.getLogger(RunAfterSetup.class).debug("A setup closed its output", closed);
        }
    }

    @Override
    public LaunchAccepted accepted() {
        return accepted;
    }

    @Override
    public CompletableFuture<Ending> ending() {
        return over;
    }

    @Override
    public void abort(Ending why) {
        aborted.complete(why);
    }

    @Override
    public boolean takeSignOfLife() {
        WorkerRuntime.Run started = worker;
        return started != null && started.takeSignOfLife();
    }
}
