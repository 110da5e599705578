package dev.workboard.protocol.gate;

import dev.workboard.concurrent.Scheduler;
import dev.workboard.concurrent.TaskQueue;
import dev.workboard.domain.Refusal;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** Runs the Git work of callers. It waits for files and remotes, so it has threads of its own. */
public final class GitCalls {
    interface Work<T> {
        T run() throws IOException;
    }

    private final TaskQueue threads;

    public GitCalls(Scheduler scheduler) {
        threads = scheduler.boundedQueue(
                "Git for callers", 2, 256, "Too many diffs, receipts and audits are waiting. Try again in a moment.");
    }

    <T> CompletableFuture<T> run(Work<T> work) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try {
                        return work.run();
                    } catch (IOException e) {
                        throw new Refusal(Refusal.Reason.REPOSITORY, String.valueOf(e.getMessage()));
                    }
                },
                threads);
    }
}
