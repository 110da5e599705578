package dev.workboard.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.workboard.domain.session.Session;
import dev.workboard.runner.ServerClient;
import dev.workboard.workers.fleet.Sync;
import dev.workboard.workers.runtime.WorkerRuntime;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/** Speaks a runner's protocol, and starts no processes. Each of its runs prints a line a second until it is stopped. */
final class SimulatedRunner implements AutoCloseable {
    private static final List<Sync.AgentOffer> AGENTS =
            List.of(new Sync.AgentOffer(FleetBenchmark.AGENT, null, null, null, false, List.of()));
    private static final byte[] LINE =
            "The worker prints this line, which is as long as such lines are, once a second.\n".getBytes(UTF_8);

    /** A server that has only just started serves no runners yet, so the first report is repeated. */
    private static final int MOST_FIRST_TRIES = 40;

    private static final Executor AFTER_A_PAUSE = CompletableFuture.delayedExecutor(250, TimeUnit.MILLISECONDS);

    private static final class Run {
        final long startedAt = System.nanoTime();
        long lines;
        boolean stopped;
    }

    private final ServerClient server;
    private final String instance;
    private final int slots;
    private final Consumer<Sync.Start> started;
    private final LongAdder printed;
    private final Map<String, Run> runs = new HashMap<>();
    private long sequence;
    private boolean admitted;
    private volatile boolean closed;

    SimulatedRunner(ServerClient server, String instance, int slots, Consumer<Sync.Start> started, LongAdder printed) {
        this.server = server;
        this.instance = instance;
        this.slots = slots;
        this.started = started;
        this.printed = printed;
    }

    /** Reports again and again. Once it is admitted, a call that fails ends it, and completes {@code failure}. */
    @SuppressWarnings("FutureReturnValueIgnored") // the chain ends in that future
    void run(CompletableFuture<?> failure) {
        List<Sync.RunState> states = runs.entrySet().stream()
                .map(run -> stateOf(run.getKey(), run.getValue()))
                .toList();
        server.sync(
                        new Sync.Report(
                                instance,
                                instance,
                                sequence++,
                                "bench",
                                slots,
                                false,
                                AGENTS,
                                states,
                                List.of(),
                                List.of()),
                        1)
                .thenAcceptAsync(orders -> {
                    admitted = true;
                    for (Sync.Start start : orders.start()) {
                        if (runs.putIfAbsent(start.runId(), new Run()) == null) {
                            started.accept(start);
                        }
                    }
                    orders.stop().forEach(id -> requireNonNull(runs.get(id)).stopped = true);
                    orders.forget().forEach(runs::remove);
                    if (!closed) {
                        run(failure);
                    }
                })
                .exceptionally(thrown -> {
                    if (!admitted && !closed && sequence < MOST_FIRST_TRIES) {
                        AFTER_A_PAUSE.execute(() -> run(failure));
                    } else {
                        failure.completeExceptionally(thrown);
                    }
                    return null;
                });
    }

    private Sync.RunState stateOf(String id, Run run) {
        long offset = run.lines * LINE.length;
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        for (; run.lines < Duration.ofNanos(System.nanoTime() - run.startedAt).toSeconds(); run.lines++) {
            output.writeBytes(LINE);
            printed.increment();
        }
        return new Sync.RunState(
                id,
                offset,
                output.size() == 0 ? null : Base64.getEncoder().encodeToString(output.toByteArray()),
                null,
                null,
                null,
                null,
                output.size() > 0,
                run.stopped,
                null,
                null,
                run.stopped ? new WorkerRuntime.Ending(Session.Run.ABORTED, "Stopped.") : null);
    }

    @Override
    public void close() {
        closed = true;
    }
}
