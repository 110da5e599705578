package dev.workboard.bench;

import static dev.workboard.client.Rpc.params;

import dev.workboard.client.Backend;
import dev.workboard.client.CommandFailure;
import dev.workboard.maintenance.progress.ProgressMeter;
import dev.workboard.node.config.DataFolder;
import dev.workboard.runner.ServerClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import tools.jackson.databind.node.ObjectNode;

/** Keeps many runs going on simulated runners, and meanwhile times how soon a new card starts on a free slot. */
public final class FleetBenchmark {
    static final String AGENT = "bench";

    private static final int RUNS_EACH = 10;
    private static final Duration PATIENCE = Duration.ofMinutes(10);
    private static final Duration BETWEEN_CARDS = Duration.ofMillis(50);

    private final int runners;
    private final Duration span;
    private final ProgressMeter meter;
    private final Map<String, CompletableFuture<Long>> startedAt = new ConcurrentHashMap<>();
    private final LongAdder printed = new LongAdder();
    private final CompletableFuture<Long> failure = new CompletableFuture<>();

    public FleetBenchmark(int runners, Duration span, ProgressMeter meter) {
        this.runners = runners;
        this.span = span;
        this.meter = meter;
    }

    public List<List<String>> run(DataFolder data) {
        List<SimulatedRunner> fleet = new ArrayList<>();
        try (ServerProcess server = new ServerProcess(data);
                BenchClient client = server.connect()) {
            ObjectNode board = params().put("id", "default");
            board.putObject("orchestration")
                    .put("autoDispatch", true)
                    .put("maxRunningPerOwner", 2 * runners * RUNS_EACH);
            server.backend().call("workboard.boards.upsert", board);
            String key = server.backend()
                    .call(
                            "workboard.keys.create",
                            params().put("name", "bench").put("runner", true).put("agents", AGENT))
                    .path("token")
                    .asString();
            ServerClient runnerClient = new ServerClient(ServerClient.httpClient(null), server.url(), key);
            for (int number = 0; number < runners; number++) {
                fleet.add(new SimulatedRunner(
                        runnerClient,
                        "runner" + number,
                        RUNS_EACH + 1,
                        start -> startOf(start.cardId().value()).complete(System.nanoTime()),
                        printed));
                fleet.get(number).run(failure);
            }
            for (int number = 0; number < runners * RUNS_EACH; number++) {
                meter.at("Starting the runs", number, (long) runners * RUNS_EACH);
                await(create(client));
            }
            return measure(client, server.backend());
        } catch (CompletionException e) {
            throw new CommandFailure("The benchmark failed. " + e.getCause(), e);
        } finally {
            fleet.forEach(SimulatedRunner::close);
        }
    }

    /** Each timed card is stopped again, so that the number of runs stays the same. */
    private List<List<String>> measure(BenchClient client, Backend backend) {
        Timings starts = new Timings();
        long begun = System.nanoTime();
        printed.reset();
        while (System.nanoTime() - begun < span.toNanos()) {
            meter.at("Timing starts", System.nanoTime() - begun, span.toNanos());
            String id = starts.time(() -> await(create(client)));
            client.call("stop", Map.of("id", id));
            LockSupport.parkNanos(BETWEEN_CARDS.toNanos());
        }
        double linesPerSecond = printed.sum() * 1e9 / (System.nanoTime() - begun);
        return List.of(
                List.of("THE FLEET", ""),
                List.of(
                        runners + " runners",
                        backend.call("workboard.status", params())
                                        .path("workers")
                                        .asInt() + " runs, which print " + Math.round(linesPerSecond)
                                + " lines a second"),
                List.of(
                        "from creating a card to its order on a runner, " + starts.count() + " times",
                        "median " + Timings.millis(starts.millisAt(.5)) + " ms, p99 "
                                + Timings.millis(starts.millisAt(.99)) + " ms, most "
                                + Timings.millis(starts.millisAt(1)) + " ms"));
    }

    private static String create(BenchClient client) {
        return client.call("create", Map.of("title", "Work", "status", "ready", "agentId", AGENT))
                .at("/card/id")
                .asString();
    }

    private CompletableFuture<Long> startOf(String card) {
        return startedAt.computeIfAbsent(card, id -> new CompletableFuture<>());
    }

    private String await(String card) {
        startOf(card)
                .applyToEither(failure, time -> time)
                .orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join();
        return card;
    }
}
