package dev.workboard.concurrent;

import dev.workboard.domain.Unavailable;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Owns a node's background threads. Its one timer only hands tasks over, and its pool grows with the tasks that block, so no task can delay
 * another. Whoever needs an order or a bound takes a {@link TaskQueue}.
 */
public final class Scheduler implements Executor, AutoCloseable {
    private final ScheduledThreadPoolExecutor timer =
            new ScheduledThreadPoolExecutor(1, named("workboard-timer"), new ThreadPoolExecutor.DiscardPolicy());
    private final ExecutorService pool = new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            1,
            TimeUnit.MINUTES,
            new SynchronousQueue<>(),
            named("workboard-task"),
            new ThreadPoolExecutor.DiscardPolicy());

    public Scheduler() {
        timer.setRemoveOnCancelPolicy(true);
    }

    private static ThreadFactory named(String name) {
        return task -> {
            Thread thread = new Thread(task, name);
            thread.setDaemon(true);
            return thread;
        };
    }

    /** Runs a task at once, on a thread that it has to itself. */
    @Override
    public void execute(Runnable task) {
        pool.execute(task);
    }

    /** Returns a queue that runs one task at a time, in order. */
    public TaskQueue queue(String name) {
        return queue(name, 1);
    }

    /** Returns a queue that runs up to {@code width} tasks at once. */
    public TaskQueue queue(String name, int width) {
        return new TaskQueue(this, name, width, Integer.MAX_VALUE, "");
    }

    /** Returns a queue that refuses a task as {@link Unavailable} while {@code mostWaiting} wait for their turn. */
    public TaskQueue boundedQueue(String name, int width, int mostWaiting, String refusal) {
        return new TaskQueue(this, name, width, mostWaiting, refusal);
    }

    Future<?> after(Duration delay, Runnable handOver) {
        return timer.schedule(handOver, delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** Drops what is not due yet. Each part has closed its own queues before. */
    @Override
    public void close() {
        timer.shutdownNow();
        pool.shutdown();
    }
}
