package dev.workboard.workers.dispatch;

import dev.workboard.workers.runtime.WorkerRuntime;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The part of a run before its worker exists. Another thread can cancel it, which interrupts a step that blocks. */
final class PendingLaunch {
    interface Step<T> {
        T run() throws IOException;
    }

    /** Completes when the worker has started, or never will. */
    final CompletableFuture<Void> over = new CompletableFuture<>();

    private final CompletableFuture<WorkerRuntime.Ending> cancelled = new CompletableFuture<>();
    private @Nullable Thread blocked;

    /** Keeps the worker from starting, unless it is too late for that. */
    void cancel(WorkerRuntime.Ending why) {
        if (cancelled.complete(why)) {
            synchronized (this) {
                if (blocked != null) {
                    blocked.interrupt();
                }
            }
        }
    }

    Optional<WorkerRuntime.Ending> whyCancelled() {
        return cancelled.isDone() ? Optional.of(cancelled.join()) : Optional.empty();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the action deals with its own failures
    void whenCancelled(Runnable action) {
        cancelled.thenRun(action);
    }

    void throwIfCancelled() throws InterruptedIOException {
        if (cancelled.isDone()) {
            throw new InterruptedIOException("the launch was cancelled");
        }
    }

    /** Runs a step that a cancellation may interrupt. The interrupt does not reach what the thread does afterwards. */
    <T> T interruptibly(Step<T> step) throws IOException {
        synchronized (this) {
            throwIfCancelled();
            blocked = Thread.currentThread();
        }
        try {
            return step.run();
        } finally {
            synchronized (this) {
                blocked = null;
                Thread.interrupted();
            }
        }
    }
}
