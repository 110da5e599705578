package dev.workboard.log;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets many callers share one query for the log's head. Each caller is answered by a query that started after it asked.
 */
final class HeadPoll implements AutoCloseable {
    private final LongSupplier poll;
    private final ExecutorService thread =
            Executors.newSingleThreadExecutor(task -> new Thread(task, "workboard-head"));
    private @Nullable CompletableFuture<Long> next;

    HeadPoll(LongSupplier poll) {
        this.poll = poll;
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

    @Override
    public void close() {
        thread.shutdown();
    }
}
