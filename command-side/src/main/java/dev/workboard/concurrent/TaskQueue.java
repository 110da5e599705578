package dev.workboard.concurrent;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.OutcomeUnknown;
import dev.workboard.domain.Unavailable;
import dev.workboard.sql.StorageException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Starts tasks in order on the {@link Scheduler}'s threads, and holds none while it is empty. A task that fails is logged, and stops no other. */
public final class TaskQueue implements Executor {
    private final Scheduler scheduler;
    private final String name;
    private final int width;
    private final int mostWaiting;
    private final String refusal;
    private final Queue<Runnable> waiting = new ArrayDeque<>();
    private final Set<Thread> running = new HashSet<>();
    private int draining;
    private volatile boolean closed;

    TaskQueue(Scheduler scheduler, String name, int width, int mostWaiting, String refusal) {
        this.scheduler = scheduler;
        this.name = name;
        this.width = width;
        this.mostWaiting = mostWaiting;
        this.refusal = refusal;
    }

    /** Drops the task if the queue is closed. */
    @Override
    public void execute(Runnable task) {
        synchronized (this) {
            if (closed) {
                return;
            }
            if (draining == width && waiting.size() >= mostWaiting) {
                throw new Unavailable(refusal, null);
            }
            if (draining == width) {
                waiting.add(task);
                return;
            }
            draining++;
        }
        scheduler.execute(() -> drain(task));
    }

    /** Adds a task after a delay, unless the answer is cancelled before. */
    public Future<?> after(Duration delay, Runnable task) {
        return scheduler.after(delay, () -> execute(task));
    }

    /** Runs a task again and again, each time a pause after it has ended, until the answer is cancelled or the queue closed. */
    public Future<?> every(Duration pause, Runnable task) {
        CompletableFuture<Void> repeating = new CompletableFuture<>();
        repeat(pause, task, repeating);
        return repeating;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the task asks whether it is still wanted
    private void repeat(Duration pause, Runnable task, Future<?> repeating) {
        after(pause, () -> {
            if (!repeating.isDone()) {
                runLogged(task);
                repeat(pause, task, repeating);
            }
        });
    }

    private void drain(Runnable first) {
        synchronized (this) {
            running.add(Thread.currentThread());
        }
        for (Runnable task = first; task != null; task = next()) {
            runLogged(task);
        }
    }

    /** An unavailable log is not logged here, since the writer and the views report that themselves. */
    private void runLogged(Runnable task) {
        try {
            task.run();
        } catch (RuntimeException | Error e) {
            Throwable cause = e instanceof CompletionException ? requireNonNullElse(e.getCause(), e) : e;
            if (!(cause instanceof Unavailable
                    || cause instanceof OutcomeUnknown
                    || cause instanceof StorageException
                    || closed)) {
                LoggerFactory.getLogger(TaskQueue.class).warn("A task of {} failed", name, cause);
            }
        }
    }

    private synchronized @Nullable Runnable next() {
        // An interrupt was meant for the task that has just ended.
        Thread.interrupted();
        Runnable task = waiting.poll();
        if (task == null) {
            running.remove(Thread.currentThread());
            draining--;
            notifyAll();
        }
        return task;
    }

    public synchronized boolean isIdle() {
        return draining == 0;
    }

    public boolean isClosed() {
        return closed;
    }

    /** Takes no more tasks, and lets those that it has go on. */
    public void close() {
        closed = true;
    }

    /** Takes no more tasks, and returns whether those that it has end in time. */
    public synchronized boolean closeAndAwait(Duration patience) {
        close();
        long deadline = System.nanoTime() + patience.toNanos();
        try {
            while (draining > 0 && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return draining == 0;
    }

    /** Takes no more tasks, drops those that wait, and interrupts those that run. */
    public synchronized void abort() {
        close();
        waiting.clear();
        running.forEach(Thread::interrupt);
    }
}
