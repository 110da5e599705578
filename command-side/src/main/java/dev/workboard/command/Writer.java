package dev.workboard.command;

import dev.workboard.domain.Actor;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Unavailable;
import dev.workboard.domain.Values;
import dev.workboard.log.EventLog;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/**
 * The one thread that appends to the log. It takes whatever is queued, commits it together, and only then answers, so
 * that many callers share one sync to disk and none hears of a write that could still be lost.
 */
public final class Writer implements AutoCloseable {
    public static final int QUEUE_LIMIT = 4096;
    private static final int GROUP_LIMIT = 256;

    /** While the results that are not yet answered hold more than this, the writer waits for their callers. */
    private static final long UNANSWERED_BYTES = 16L << 20;

    private static final Submission<?> END = new Submission<>(call -> true, Actor.system("shutdown"));

    private final BlockingQueue<Submission<?>> queue = new LinkedBlockingQueue<>();
    private final GroupCommit commits;
    private final WriterMonitor monitor;
    private final Thread thread = new Thread(this::work, "workboard-writer");

    /** Callers' continuations run here, while the writer gets on with the next group. */
    private final ExecutorService answers =
            Executors.newSingleThreadExecutor(task -> new Thread(task, "workboard-answers"));

    private final Semaphore room = new Semaphore(QUEUE_LIMIT);
    private final AtomicLong unanswered = new AtomicLong();
    private boolean closed;

    /** Whether the writer's thread has taken {@link #END} from the queue. */
    private boolean ended;

    private Writer(GroupCommit commits, WriterMonitor monitor) {
        this.commits = commits;
        this.monitor = monitor;
    }

    public static Writer start(EventLog log, InstantSource clock, Supplier<String> ids, WriterMonitor monitor) {
        Writer writer = new Writer(new GroupCommit(log, clock, ids), monitor);
        writer.thread.start();
        return writer;
    }

    /** Completes once the command is durable; or with a {@link Refusal}; or with {@link Unavailable}. Never blocks. */
    public synchronized <R> CompletableFuture<R> send(Command<R> command, Actor actor) {
        Submission<R> submission = new Submission<>(command, actor);
        if (!closed && room.tryAcquire()) {
            queue.add(submission);
        } else {
            submission.fail(new Unavailable(
                    closed ? "The server is shutting down." : "Too many writes are waiting. Try again shortly.", null));
            submission.answer(monitor);
        }
        return submission.answer;
    }

    /** Leaves no trace on disk of what has been erased. It takes as long as rewriting the log. */
    public void scrub() {
        commits.scrub();
    }

    private void work() {
        List<Submission<?>> group = new ArrayList<>();
        while (!ended || !group.isEmpty()) {
            if (group.isEmpty()) {
                try {
                    group.add(queue.take());
                } catch (InterruptedException e) {
                    throw new IllegalStateException("the writer was interrupted", e);
                }
            }
            topUp(group);
            if (!group.isEmpty()) {
                commit(group);
            }
        }
    }

    private void topUp(List<Submission<?>> group) {
        queue.drainTo(group, GROUP_LIMIT - group.size());
        ended |= group.remove(END);
    }

    /** Leaves in the list the submissions for which the group had no room. */
    private void commit(List<Submission<?>> group) {
        group.forEach(submission -> submission.postponed = false);
        boolean committed = commits.run(group, () -> topUp(group));
        List<Submission<?>> done = Values.without(group, submission -> submission.postponed);
        group.removeIf(submission -> !submission.postponed);
        if (committed) {
            monitor.committed(done.size());
        }
        long bytes = commits.takeHeldBytes();
        boolean mustWait = unanswered.addAndGet(bytes) > UNANSWERED_BYTES;
        // A lone caller is answered from here, which spares it the wait for another thread.
        Executor answering = done.size() == 1 && group.isEmpty() && queue.isEmpty() ? Runnable::run : answers;
        CompletableFuture<Void> answered = CompletableFuture.runAsync(
                () -> {
                    room.release(done.size());
                    done.forEach(submission -> submission.answer(monitor));
                    unanswered.addAndGet(-bytes);
                },
                answering);
        if (mustWait) {
            answered.join();
        }
    }

    /** Takes no more commands, and returns when all that were queued are committed and answered. */
    @Override
    public void close() {
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
            queue.add(END);
        }
        try {
            thread.join();
            answers.shutdown();
            answers.awaitTermination(1, TimeUnit.MINUTES);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        commits.close();
    }
}
