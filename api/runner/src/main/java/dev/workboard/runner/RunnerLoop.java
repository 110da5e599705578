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
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;

/** Reports to the server again and again, and does as each answer says. While the server is away, the workers go on. */
final class RunnerLoop {
    private static final int IDLE_WAIT_SECONDS = 10;

    private final ServerClient server;
    private final Consumer<String> progress;
    private final Function<Sync.Start, HostedRun> host;
    private final CheckHost checkHost;
    private final Executor executor;
    private final Sync.Report self;
    private final Map<String, HostedRun> runs = new LinkedHashMap<>();
    private final Map<String, HostedCheck> checks = new LinkedHashMap<>();
    private long sequence;
    private volatile boolean draining;
    private volatile CompletableFuture<?> call = new CompletableFuture<>();

    /** {@code self} describes the runner as it starts, with no runs. */
    RunnerLoop(
            ServerClient server,
            Consumer<String> progress,
            Sync.Report self,
            Function<Sync.Start, HostedRun> host,
            CheckHost checkHost,
            Executor executor) {
        this.executor = executor;
        this.server = server;
        this.progress = progress;
        this.self = self;
        this.host = host;
        this.checkHost = checkHost;
    }

    /** Takes no more runs or checks. {@link #run} returns when those that it has are over. */
    void drain() {
        draining = true;
        call.cancel(true);
    }

    void run() {
        try {
            for (int failures = 0; ; ) {
                runs.values().removeIf(run -> run.isForgotten() && run.done.isDone());
                checks.values().removeIf(check -> check.done.isDone());
                boolean leaving = draining && isIdle();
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
                if (leaving && isIdle()) {
                    return;
                }
            }
        } finally {
            runs.values().forEach(HostedRun::forget);
            checks.values().forEach(HostedCheck::forget);
            runs.values().forEach(run -> run.done.join());
            checks.values().forEach(check -> check.done.join());
        }
    }

    private boolean isIdle() {
        return runs.isEmpty() && checks.isEmpty();
    }

    private void sync() {
        List<HostedRun> reported = Values.without(List.copyOf(runs.values()), HostedRun::isForgotten);
        int share = Sync.PIECE_BYTES / Math.max(1, reported.size());
        boolean wasDraining = draining;
        Sync.Report report = new Sync.Report(
                self.instance(),
                self.id(),
                sequence++,
                self.host(),
                self.slots(),
                wasDraining,
                self.agents(),
                reported.stream().map(run -> run.report(share)).toList(),
                self.checks(),
                checks.values().stream()
                        .filter(check -> !check.isForgotten())
                        .map(HostedCheck::report)
                        .toList());
        boolean hurry = report.sequence() == 0
                || (wasDraining && isIdle())
                || reported.stream().anyMatch(run -> run.reporter.isBehind(share));
        CompletableFuture<Sync.Orders> answer = server.sync(report, hurry ? 0 : isIdle() ? IDLE_WAIT_SECONDS : 1);
        call = answer;
        if (draining && !wasDraining) {
            answer.cancel(true);
        }
        Sync.Orders orders = answer.join();
        if (report.sequence() == 0) {
            progress.accept("Connected.");
        }
        if (Boolean.TRUE.equals(orders.drain()) && !draining) {
            progress.accept("An admin has asked this runner to finish its work and exit.");
            draining = true;
        }
        reported.forEach(run -> run.reporter.acknowledged());
        orders.stop().stream().map(runs::get).filter(Objects::nonNull).forEach(HostedRun::stop);
        orders.forget().stream().map(runs::get).filter(Objects::nonNull).forEach(this::forget);
        orders.start().stream()
                .filter(start -> !runs.containsKey(start.runId()))
                .forEach(this::start);
        orders.forget().stream().map(checks::get).filter(Objects::nonNull).forEach(HostedCheck::forget);
        orders.check().stream()
                .filter(order -> !checks.containsKey(order.runId()))
                .forEach(this::check);
    }

    private void check(Sync.CheckOrder order) {
        if (!order.base().matches("[0-9a-f]{40}")
                || self.checks().stream().noneMatch(offer -> offer.repository().equals(order.repository()))) {
            throw new SetupException("The server ordered a check that this runner has not offered.", null);
        }
        HostedCheck check = new HostedCheck(order);
        checks.put(order.runId(), check);
        check.begin(checkHost, executor);
        progress.accept("A check of " + order.repository() + " starts.");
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
        run.begin(earlier, executor);
        progress.accept(start.agentId() + " starts on the card " + start.cardId() + ".");
    }

    private void forget(HostedRun run) {
        progress.accept("The run on the card " + run.start.cardId()
                + (run.reporter.hasEnded() ? " is over." : " has lost its card, so its worker is ended."));
        run.forget();
    }
}
