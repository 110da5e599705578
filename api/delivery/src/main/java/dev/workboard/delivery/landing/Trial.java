package dev.workboard.delivery.landing;

import dev.workboard.delivery.check.CheckRun;
import dev.workboard.delivery.git.ScratchRepository;
import java.io.IOException;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;

/** A run of checks that goes on beside the merge queue's own work. */
final class Trial {
    interface Work {
        CheckRun run(BooleanSupplier wanted) throws IOException;
    }

    private final CompletableFuture<CheckRun> outcome = new CompletableFuture<>();
    private volatile boolean cancelled;

    private Trial() {}

    static Trial passed(CheckRun run) {
        Trial trial = new Trial();
        trial.outcome.complete(run);
        return trial;
    }

    /** Stands for the checks of a commit that could not be landed. */
    static Trial faulty(IOException fault) {
        Trial trial = new Trial();
        trial.outcome.completeExceptionally(fault);
        return trial;
    }

    /** Starts work in a store, which is closed when the work ends. */
    static Trial start(ScratchRepository store, Work work, Executor executor, Runnable whenEnded) {
        Trial trial = new Trial();
        executor.execute(() -> {
            try {
                CheckRun run;
                try (store) {
                    run = work.run(() -> !trial.cancelled);
                }
                trial.outcome.complete(run);
            } catch (IOException | RuntimeException | Error e) {
                trial.outcome.completeExceptionally(e);
            } finally {
                whenEnded.run();
            }
        });
        return trial;
    }

    boolean isRunning() {
        return !outcome.isDone();
    }

    boolean hasPassed() {
        return outcome.isDone()
                && !outcome.isCompletedExceptionally()
                && outcome.join().passed();
    }

    /** Returns the run of a trial that has ended, or throws why there was none. */
    CheckRun run() throws IOException {
        try {
            return outcome.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof IOException fault) {
                throw fault;
            }
            throw e;
        }
    }

    /** Stops trials, and waits until their processes are gone and their places are free. */
    static void cancel(Collection<Trial> trials) {
        trials.forEach(trial -> trial.cancelled = true);
        trials.forEach(trial -> trial.outcome.handle((run, failure) -> true).join());
    }
}
