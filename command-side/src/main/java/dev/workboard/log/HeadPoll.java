package dev.workboard.log;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets many callers share one query for the log's head. Each caller is answered by a query that started after it asked.
 */
final class HeadPoll implements AutoCloseable {
    /** News of other nodes' commits is followed up at once after a pause, and in a burst this often. */
    private static final long GATHER_NANOS = Duration.ofMillis(40).toNanos();

    private final LongSupplier poll;
    private final ScheduledThreadPoolExecutor thread =
            new ScheduledThreadPoolExecutor(1, task -> new Thread(task, "workboard-head"));
    private @Nullable CompletableFuture<Long> next;
    private boolean pollDue;
    private long earliestPoll = System.nanoTime();

    HeadPoll(LongSupplier poll) {
        this.poll = poll;
        thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    synchronized CompletableFuture<Long> latest() {
        if (next == null) {
            next = CompletableFuture.supplyAsync(
                    () -> {
                        synchronized (this) {
                            next = null;
                        }
                        return poll.getAsLong();
                    },
                    thread);
        }
        return next.copy();
    }

    /** Has a query start soon, for which nobody waits. If it fails, the projectors' own polls find the head. */
    @SuppressWarnings("FutureReturnValueIgnored")
    synchronized void pollSoon() {
        if (!pollDue && !thread.isShutdown()) {
            pollDue = true;
            thread.schedule(
                    () -> {
                        synchronized (this) {
                            pollDue = false;
                            earliestPoll = System.nanoTime() + GATHER_NANOS;
                        }
                        return poll.getAsLong();
                    },
                    earliestPoll - System.nanoTime(),
                    TimeUnit.NANOSECONDS);
        }
    }

    @Override
    public synchronized void close() {
        thread.shutdown();
    }
}
