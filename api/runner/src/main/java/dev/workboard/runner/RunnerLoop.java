package dev.workboard.runner;

import dev.workboard.domain.Values;
import dev.workboard.node.config.SetupException;
import dev.workboard.workers.fleet.Sync;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Function;

/** Reports to the server again and again, and does as each answer says. While the server is away, the workers go on. */
final class RunnerLoop {
    private static final int IDLE_WAIT_SECONDS = 10;

    private final ServerClient server;
    private final Consumer<String> progress;
    private final Function<Sync.Start, HostedRun> host;
    private final Sync.Report self;
    private final Map<String, HostedRun> runs = new LinkedHashMap<>();
    private long sequence;
    private volatile boolean draining;
    private volatile CompletableFuture<?> call = new CompletableFuture<>();

    /** {@code self} describes the runner as it starts, with no runs. */
    RunnerLoop(ServerClient server, Consumer<String> progress, Sync.Report self, Function<Sync.Start, HostedRun> host) {
        this.server = server;
        this.progress = progress;
        this.self = self;
        this.host = host;
    }

    /** Takes no more runs. {@link #run} returns when those that it has are over. */
    void drain() {
        draining = true;
        call.cancel(true);
    }

    void run() {
        try {
            for (int failures = 0; ; ) {
                runs.values().removeIf(run -> run.isForgotten() && run.done.isDone());
                boolean leaving = draining && runs.isEmpty();
                try {
                    sync();
                    if (failures > 0) {
                        progress.accept("The server answers again.");
                    }
                    failures = 0;
                } catch (CancellationException toDrain) {
                    continue;
                } catch (CompletionException e) {
                    if (e.getCause() instanceof CancellationException) {
                        continue;
                    }
                    if (e.getCause() instanceof ServerClient.Refused refused) {
                        throw new SetupException("The server refuses this runner: " + refused.getMessage(), e);
                    }
                    if (leaving) {
                        return;
                    }
                    if (failures++ == 0) {
                        progress.accept("The server cannot be reached, and is tried again: " + e.getCause());
                    }
                    ServerClient.pause(failures);
                }
                if (leaving && runs.isEmpty()) {
                    return;
                }
            }
        } finally {
            runs.values().forEach(HostedRun::forget);
            runs.values().forEach(run -> run.done.join());
        }
    }

    private void sync() {
        List<HostedRun> reported = Values.without(List.copyOf(runs.values()), HostedRun::isForgotten);
        int share = Sync.PIECE_BYTES / Math.max(1, reported.size());
        boolean wasDraining = draining;
        Sync.Report report = new Sync.Report(
                self.instance(),
                sequence++,
                self.host(),
                self.slots(),
                wasDraining,
                self.agents(),
                reported.stream().map(run -> run.report(share)).toList());
        boolean hurry = report.sequence() == 0
                || (wasDraining && runs.isEmpty())
                || reported.stream().anyMatch(run -> run.reporter.isBehind(share));
        CompletableFuture<Sync.Orders> answer = server.sync(report, hurry ? 0 : runs.isEmpty() ? IDLE_WAIT_SECONDS : 1);
        call = answer;
        if (draining && !wasDraining) {
            answer.cancel(true);
        }
        Sync.Orders orders = answer.join();
        if (report.sequence() == 0) {
            progress.accept("Connected.");
        }
        reported.forEach(run -> run.reporter.acknowledged());
        orders.stop().stream().map(runs::get).filter(Objects::nonNull).forEach(HostedRun::stop);
        orders.forget().stream().map(runs::get).filter(Objects::nonNull).forEach(this::forget);
        orders.start().stream()
                .filter(start -> !runs.containsKey(start.runId()))
                .forEach(this::start);
    }

    private void start(Sync.Start start) {
        if (!start.runId().matches("[\\w-]{1,40}")) {
            throw new SetupException("The server gave a run an id that cannot be one.", null);
        }
        CompletableFuture<?> earlier = CompletableFuture.allOf(runs.values().stream()
                .filter(run -> run.start.cardId().equals(start.cardId()))
                .map(run -> run.done)
                .toArray(CompletableFuture<?>[]::new));
        HostedRun run = host.apply(start);
        runs.put(start.runId(), run);
        run.begin(earlier);
        progress.accept(start.agentId() + " starts on the card " + start.cardId() + ".");
    }

    private void forget(HostedRun run) {
        progress.accept("The run on the card " + run.start.cardId()
                + (run.reporter.hasEnded() ? " is over." : " has lost its card, so its worker is ended."));
        run.forget();
    }
}
