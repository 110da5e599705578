package dev.workboard.projection;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Those who wait for the views to reach a position. */
final class PositionWaiters {
    private record Waiter(long position, CompletableFuture<Progress> reached) {}

    private final List<Waiter> waiters = new ArrayList<>();
    private volatile Progress progress = Progress.NONE;

    Progress progress() {
        return progress;
    }

    /** Completing it early gives up the wait. */
    synchronized CompletableFuture<Progress> await(long position) {
        if (progress.position() >= position) {
            return completedFuture(progress);
        }
        Waiter waiter = new Waiter(position, new CompletableFuture<>());
        waiters.add(waiter);
        return waiter.reached;
    }

    synchronized void forgetThoseWhoGaveUp() {
        waiters.removeIf(waiter -> waiter.reached.isDone());
    }

    void advance(Progress reached) {
        progress = reached;
        takeUpTo(reached.position()).forEach(waiter -> waiter.complete(reached));
    }

    synchronized List<CompletableFuture<Progress>> takeUpTo(long position) {
        List<CompletableFuture<Progress>> due = waiters.stream()
                .filter(waiter -> waiter.position <= position)
                .map(Waiter::reached)
                .toList();
        waiters.removeIf(waiter -> waiter.position <= position);
        return due;
    }
}
