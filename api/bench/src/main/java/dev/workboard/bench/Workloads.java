package dev.workboard.bench;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The kinds of work that the benchmark's callers do, and the loops that run many callers at once. */
public final class Workloads {
    private static final Duration PACE = Duration.ofSeconds(1);

    private Workloads() {}

    /** The piece of work that one caller repeats. */
    interface Step {
        CompletableFuture<?> take();
    }

    /** Claims a new card, and returns a step that sends a heartbeat for it. */
    static Step heartbeats(BenchClient caller) {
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

    /** Returns a step that creates a card, claims it and completes it. */
    static Step cardLifeCycles(BenchClient caller) {
        String owner = UUID.randomUUID().toString();
        return () -> caller.start(
                        "create",
                        Map.of(
                                "title",
                                "Brief",
                                "notes",
                                FilledStore.NOTES,
                                "labels",
                                List.of("bench"),
                                "boardId",
                                "b1"))
                .thenApply(
                        created -> BenchClient.payload(created).at("/card/id").asString())
                .thenCompose(id -> caller.start("claim", Map.of("id", id, "ownerId", owner))
                        .thenCompose(claimed -> caller.start("complete", Map.of("id", id, "summary", "Done."))));
    }

    static Step boardLists(BenchClient caller) {
        return () -> caller.start("list", Map.of("boardId", FilledStore.WATCHED_BOARD));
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
        List<CallerLoop> loops = steps.stream()
                .map(step -> new CallerLoop(step, pace.toNanos(), end, timings, new CompletableFuture<>()))
                .toList();
        for (int i = 0; i < loops.size(); i++) {
            loops.get(i).at(System.nanoTime() + pace.toNanos() * i / loops.size());
        }
        return CompletableFuture.allOf(loops.stream().map(CallerLoop::done).toArray(CompletableFuture<?>[]::new))
                .thenApply(all -> timings);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Every outcome is passed on to the future named done.
    private record CallerLoop(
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

    /** Makes each common call once, so that the launcher's training run loads the classes that they need. */
    public static void makeCommonCalls(String url, String token) {
        try (BenchClient caller = new BenchClient(url, token)) {
            Stream.of(heartbeats(caller), cardLifeCycles(caller), boardLists(caller))
                    .forEach(step -> step.take().join());
            Object revision = caller.call("list", Map.of()).path("revision");
            caller.call("create", Map.of("title", "Next", "status", "ready", "brief", true));
            caller.call("claimNext", Map.of("ownerId", "next", "brief", true));
            caller.call("list", Map.of("sinceRevision", revision, "delta", true));
        }
    }
}
