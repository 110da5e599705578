package dev.workboard.cli.bench;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Many callers at once. */
public final class Workloads {
    private static final Duration PACE = Duration.ofSeconds(1);

    private Workloads() {}

    /** One caller's next piece of work. */
    interface Step {
        CompletableFuture<?> take();
    }

    /** Claims a new card, to send heartbeats for it. */
    static Step heartbeats(Connection caller) {
        String id =
                caller.call("create", Map.of("title", "Busy")).at("/card/id").asString();
        Map<String, String> params = Map.of(
                "id",
                id,
                "token",
                caller.call("claim", Map.of("id", id, "ownerId", id))
                        .path("token")
                        .asString());
        return () -> caller.start("heartbeat", params);
    }

    /** Creates a card, claims it and completes it. */
    static Step lives(Connection caller) {
        String owner = UUID.randomUUID().toString();
        return () -> caller.start(
                        "create",
                        Map.of("title", "Brief", "notes", Stock.NOTES, "labels", List.of("bench"), "boardId", "b1"))
                .thenApply(created -> Connection.payload(created).at("/card/id").asString())
                .thenCompose(id -> caller.start("claim", Map.of("id", id, "ownerId", owner))
                        .thenCompose(claimed -> caller.start("complete", Map.of("id", id, "summary", "Done."))));
    }

    static Step views(Connection caller) {
        return () -> caller.start("list", Map.of("boardId", Stock.WATCHED));
    }

    /** Each caller takes its next step as soon as it can, until the end has come. */
    static Timings flatOut(List<Step> steps, CompletableFuture<?> end) {
        return run(steps, Duration.ZERO, end).join();
    }

    /** Each caller takes a step a second. One that is late is timed from when it was due. */
    static CompletableFuture<Timings> paced(List<Step> steps, CompletableFuture<?> end) {
        return run(steps, PACE, end);
    }

    static CompletableFuture<?> after(Duration span) {
        return new CompletableFuture<Boolean>().completeOnTimeout(true, span.toNanos(), TimeUnit.NANOSECONDS);
    }

    private static CompletableFuture<Timings> run(List<Step> steps, Duration pace, CompletableFuture<?> end) {
        Timings timings = new Timings();
        List<Loop> loops = steps.stream()
                .map(step -> new Loop(step, pace.toNanos(), end, timings, new CompletableFuture<>()))
                .toList();
        for (int i = 0; i < loops.size(); i++) {
            loops.get(i).at(System.nanoTime() + pace.toNanos() * i / loops.size());
        }
        return CompletableFuture.allOf(loops.stream().map(Loop::done).toArray(CompletableFuture<?>[]::new))
                .thenApply(all -> timings);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // each chain ends in done
    private record Loop(
            Step step, long pace, CompletableFuture<?> end, Timings timings, CompletableFuture<Boolean> done) {
        void at(long due) {
            Executor when = pace == 0
                    ? Runnable::run
                    : CompletableFuture.delayedExecutor(due - System.nanoTime(), TimeUnit.NANOSECONDS, Runnable::run);
            when.execute(() -> step.take().whenComplete((answer, failure) -> {
                timings.endedNow(due);
                if (failure != null) {
                    done.completeExceptionally(failure);
                } else if (end.isDone()) {
                    done.complete(true);
                } else {
                    at(pace == 0 ? System.nanoTime() : due + pace);
                }
            }));
        }
    }

    /** Makes each common call once. */
    public static void rehearse(String url, String token) {
        try (Connection caller = new Connection(url, token)) {
            Stream.of(heartbeats(caller), lives(caller), views(caller))
                    .forEach(step -> step.take().join());
            caller.call("list", Map.of());
        }
    }
}
