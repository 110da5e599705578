package dev.workboard.runner;

import dev.workboard.workers.fleet.Sync;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** One check on this runner, on a thread of its own. */
final class HostedCheck {
    final CompletableFuture<Void> done = new CompletableFuture<>();
    private final Sync.CheckOrder order;
    private volatile String step = "checkout";
    private volatile boolean forgotten;

    HostedCheck(Sync.CheckOrder order) {
        this.order = order;
    }

    void begin(CheckHost host, Executor executor) {
        executor.execute(() -> {
            try {
                host.run(order, () -> !forgotten, name -> step = name);
            } finally {
                done.complete(null);
            }
        });
    }

    Sync.CheckState report() {
        return new Sync.CheckState(order.runId(), step);
    }

    /** Ends its processes, and sends no answer. */
    void forget() {
        forgotten = true;
    }

    boolean isForgotten() {
        return forgotten;
    }
}
