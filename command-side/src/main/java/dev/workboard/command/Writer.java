package dev.workboard.command;

import dev.workboard.domain.Actor;
import dev.workboard.domain.Unavailable;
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
import java.util.function.Supplier;

/**
 * The one thread that appends to the log. It takes whatever is queued, commits it together, and only then answers, so
 * that many callers share one sync to disk and none hears of a write that could still be lost.
 */
public final class Writer implements AutoCloseable {
    public static final int QUEUE_LIMIT = 4096;
    private static final int GROUP_LIMIT = 256;
    private static final Submission<?> END = new Submission<>(call -> true, Actor.system("shutdown"));

    private final BlockingQueue<Submission<?>> queue = new LinkedBlockingQueue<>();
    private final GroupCommit commits;
    private final WriterMonitor monitor;
    private final Thread thread = new Thread(this::work, "workboard-writer");

    /** Callers' continuations run here, while the writer gets on with the next group. */
    private final ExecutorService answers =
            Executors.newSingleThreadExecutor(task -> new Thread(task, "workboard-answers"));

    private final Semaphore room = new Semaphore(QUEUE_LIMIT);
    private boolean closed;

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
        boolean ended = false;
        while (!ended) {
            List<Submission<?>> group = new ArrayList<>();
            try {
                group.add(queue.take());
            } catch (InterruptedException e) {
                throw new IllegalStateException("the writer was interrupted", e);
            }
            queue.drainTo(group, GROUP_LIMIT - 1);
            ended = group.remove(END);
            if (!group.isEmpty()) {
                if (commits.run(group)) {
                    monitor.committed(group.size());
                }
                // A lone caller is answered from here, which spares it the wait for another thread.
                Executor answering = group.size() == 1 && queue.isEmpty() ? Runnable::run : answers;
                answering.execute(() -> {
                    room.release(group.size());
                    group.forEach(submission -> submission.answer(monitor));
                });
            }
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
