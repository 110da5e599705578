package dev.workboard.protocol.catalog;

import java.util.concurrent.CompletableFuture;

/** A {@code CompletableFuture} does not cancel the one that it was derived from. This class makes it do so. */
public final class Cancellation {
    private Cancellation() {}

    /** Returns {@code derived}, which from now on cancels {@code source} when it is cancelled. */
    @SuppressWarnings("FutureReturnValueIgnored") // the caller gets the outcome from the derived future
    public static <T> CompletableFuture<T> passedOn(CompletableFuture<T> derived, CompletableFuture<?> source) {
        derived.whenComplete((result, failure) -> {
            if (derived.isCancelled()) {
                source.cancel(false);
            }
        });
        return derived;
    }
}
