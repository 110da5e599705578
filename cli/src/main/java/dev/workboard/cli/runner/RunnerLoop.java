package dev.workboard.cli.runner;

import dev.workboard.cli.terminal.CommandFailure;
import dev.workboard.cli.terminal.Terminal;
import dev.workboard.domain.Values;
import dev.workboard.workers.fleet.Sync;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;

/** Reports to the server again and again, and does as each answer says. While the server is away, the workers go on. */
final class RunnerLoop {
    private static final int IDLE_WAIT_SECONDS = 10;

    private final ServerLine server;
    private final Terminal terminal;
    private final Function<Sync.Start, HostedRun> host;
    private final Sync.Report self;
    private final Map<String, HostedRun> runs = new LinkedHashMap<>();
    private long sequence;
    private volatile boolean draining;
    private volatile CompletableFuture<?> call = new CompletableFuture<>();

    /** {@code self} describes the runner as it starts, with no runs. */
    RunnerLoop(ServerLine server, Terminal terminal, Sync.Report self, Function<Sync.Start, HostedRun> host) {
        this.server = server;
        this.terminal = terminal;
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
                        say("The server answers again.");
                    }
                    failures = 0;
                } catch (CancellationException toDrain) {
                    continue;
                } catch (CompletionException e) {
                    if (e.getCause() instanceof CancellationException) {
                        continue;
                    }
                    if (e.getCause() instanceof ServerLine.Refused refused) {
                        throw new CommandFailure("The server refuses this runner: " + refused.getMessage(), e);
                    }
                    if (leaving) {
                        return;
                    }
                    if (failures++ == 0) {
                        say("The server cannot be reached, and is tried again: " + e.getCause());
                    }
                    ServerLine.pause(failures);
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
                || reported.stream().anyMatch(run -> run.ledger.isBehind(share));
        CompletableFuture<Sync.Orders> answer = server.sync(report, hurry ? 0 : runs.isEmpty() ? IDLE_WAIT_SECONDS : 1);
        call = answer;
        if (draining && !wasDraining) {
            answer.cancel(true);
        }
        Sync.Orders orders = answer.join();
        if (report.sequence() == 0) {
            say("Connected.");
        }
        reported.forEach(run -> run.ledger.acknowledged());
        orders.stop().stream().map(runs::get).filter(Objects::nonNull).forEach(HostedRun::stop);
        orders.forget().stream().map(runs::get).filter(Objects::nonNull).forEach(this::forget);
        orders.start().stream()
                .filter(start -> !runs.containsKey(start.runId()))
                .forEach(this::start);
    }

    private void start(Sync.Start start) {
        if (!start.runId().matches("[\\w-]{1,40}")) {
            throw new CommandFailure("The server gave a run an id that cannot be one.", null);
        }
        CompletableFuture<?> earlier = CompletableFuture.allOf(runs.values().stream()
                .filter(run -> run.start.cardId().equals(start.cardId()))
                .map(run -> run.done)
                .toArray(CompletableFuture<?>[]::new));
        HostedRun run = host.apply(start);
        runs.put(start.runId(), run);
        run.begin(earlier);
        say(start.agentId() + " starts on the card " + start.cardId() + ".");
    }

    private void forget(HostedRun run) {
        say("The run on the card " + run.start.cardId()
                + (run.ledger.hasEnded() ? " is over." : " has lost its card, so its worker is ended."));
        run.forget();
    }

    private void say(String line) {
        terminal.print(line);
        terminal.out().flush();
    }
}
