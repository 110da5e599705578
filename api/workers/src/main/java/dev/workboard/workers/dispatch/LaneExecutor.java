package dev.workboard.workers.dispatch;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Runs tasks that may block. Each lane starts its tasks in order on threads of its own, so a stuck lane holds no other. */
final class LaneExecutor {
    /** A queue of tasks, of which at most {@code width} run at once. */
    record Lane(String name, int width) {}

    private static final class Backlog {
        final Queue<Runnable> waiting = new ArrayDeque<>();
        int threads;
    }

    private final ExecutorService pool;
    private final Map<Lane, Backlog> busy = new HashMap<>();

    LaneExecutor(String threadName) {
        pool = Executors.newCachedThreadPool(task -> new Thread(task, threadName));
    }

    /** Drops the task if the executor has been shut down. */
    synchronized void execute(Lane lane, Runnable task) {
        if (pool.isShutdown()) {
            return;
        }
        Backlog backlog = busy.computeIfAbsent(lane, idle -> new Backlog());
        backlog.waiting.add(task);
        if (backlog.threads < lane.width()) {
            pool.execute(() -> drain(lane, backlog));
            backlog.threads++;
        }
    }

    private void drain(Lane lane, Backlog backlog) {
        for (Runnable task = next(lane, backlog); task != null; task = next(lane, backlog)) {
            // A future keeps whatever the task throws from ending the thread, which the lane would then lack for good.
            CompletableFuture.runAsync(task, Runnable::run)
                    .exceptionally(failure -> {
                        LoggerFactory.getLogger(LaneExecutor.class).error("A task for {} failed", lane.name(), failure);
                        return null;
                    })
                    .join();
        }
    }

    private synchronized @Nullable Runnable next(Lane lane, Backlog backlog) {
        Runnable task = backlog.waiting.poll();
        if (task == null && --backlog.threads == 0) {
            busy.remove(lane);
        }
        return task;
    }

    /** Lets the tasks go on for at most this long. It then interrupts those that run, and drops those that wait. */
    void shutdown(Duration grace) {
        synchronized (this) {
            pool.shutdown();
        }
        try {
            pool.awaitTermination(grace.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        synchronized (this) {
            busy.values().forEach(backlog -> backlog.waiting.clear());
        }
        pool.shutdownNow();
    }
}
