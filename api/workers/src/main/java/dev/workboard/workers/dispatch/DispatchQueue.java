package dev.workboard.workers.dispatch;

import dev.workboard.concurrent.Scheduler;
import dev.workboard.concurrent.TaskQueue;
import dev.workboard.domain.Unavailable;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/**
 * The one queue in which cards are claimed for runs, ends are recorded, orphans are settled and the lead changes, so
 * that none of these sees another half done. No folder is prepared or tidied in it.
 */
final class DispatchQueue implements Executor {
    private final TaskQueue thread;
    private final AtomicBoolean closing = new AtomicBoolean();

    DispatchQueue(Scheduler scheduler) {
        thread = scheduler.queue("dispatch");
    }

    @Override
    public void execute(Runnable task) {
        thread.execute(task);
    }

    /** Does work for a caller, who is refused once the server has begun to shut down. */
    <T> CompletableFuture<T> submit(Supplier<T> work) {
        Supplier<T> unlessClosing = () -> {
            if (isClosing()) {
                throw shuttingDown();
            }
            return work.get();
        };
        return isClosing()
                ? CompletableFuture.failedFuture(shuttingDown())
                : CompletableFuture.supplyAsync(unlessClosing, thread);
    }

    private static Unavailable shuttingDown() {
        return new Unavailable("The server is shutting down.", null);
    }

    boolean isClosing() {
        return closing.get();
    }

    /** Refuses callers from now on, while the ends of runs are still recorded. Returns false if it had begun already. */
    boolean beginClosing() {
        return !closing.getAndSet(true);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the task logs its own failures
    void after(Duration delay, Runnable task) {
        thread.after(delay, task);
    }

    void shutdown() {
        thread.close();
    }
}
