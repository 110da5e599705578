package dev.workboard.protocol.metrics;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Command;
import dev.workboard.command.WriterMonitor;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import dev.workboard.domain.Unavailable;
import dev.workboard.domain.card.Outcome;
import dev.workboard.domain.card.Status;
import dev.workboard.log.EventLog;
import dev.workboard.projection.Views;
import dev.workboard.protocol.socket.Connections;
import dev.workboard.query.board.CountCards;
import dev.workboard.query.bus.Queries;
import dev.workboard.query.card.UsageSummary;
import dev.workboard.query.usage.CountRuns;
import dev.workboard.query.usage.ReadUsage;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Collects the server's measurements, and writes them as Prometheus text for {@code /metrics}. */
public final class Metrics implements WriterMonitor {
    private static final Duration[] LATENCY_BUCKETS = IntStream.of(1, 2, 5, 10, 25, 50, 100, 250, 1000, 5000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private record Series(Class<?> command, String outcome) {}

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Map<Series, Timer> commands = new ConcurrentHashMap<>();
    private final DistributionSummary batches = DistributionSummary.builder("workboard.commit.batch.size")
            .description("Commands that shared one commit")
            .serviceLevelObjectives(1, 2, 4, 8, 16, 32, 64, 128, 256)
            .register(registry);

    public void watch(EventLog log, Views views, Queries queries, Connections connections) {
        gauge("workboard.projection.lag", "Committed events that the views do not show yet", views::lag)
                .register(registry);
        gauge("workboard.log.position", "Events in the log", log::committed).register(registry);
        gauge("workboard.connections", "Open WebSocket connections", connections::count)
                .register(registry);
        for (Status status : Status.values()) {
            gauge(
                            "workboard.cards",
                            "Cards by status, archived ones included",
                            () -> queries.askAsIs(new CountCards()).byStatus().getOrDefault(status, 0L))
                    .tag("status", status.toString())
                    .register(registry);
        }
        for (Outcome outcome : Outcome.values()) {
            FunctionCounter.builder("workboard.runs", queries, store -> store.askAsIs(new CountRuns(outcome)))
                    .description("Runs that have ended, in the whole store")
                    .tag("outcome", Text.word(outcome))
                    .register(registry);
        }
        usage("workboard.tokens", "Tokens that were reported, in the whole store", queries, UsageSummary::inputTokens)
                .tag("kind", "input")
                .register(registry);
        usage("workboard.tokens", "Tokens that were reported, in the whole store", queries, UsageSummary::outputTokens)
                .tag("kind", "output")
                .register(registry);
        usage(
                        "workboard.cost.usd",
                        "The cost that is known, in the whole store",
                        queries,
                        total -> requireNonNullElse(total.costUsd(), 0.0))
                .register(registry);
        new JvmMemoryMetrics().bindTo(registry);
    }

    private static FunctionCounter.Builder<Queries> usage(
            String name, String description, Queries queries, ToDoubleFunction<UsageSummary> part) {
        return FunctionCounter.builder(
                        name,
                        queries,
                        store -> part.applyAsDouble(store.askAsIs(new ReadUsage(null, null, null, null))
                                .total()))
                .description(description);
    }

    private static Gauge.Builder<?> gauge(String name, String description, Supplier<Number> value) {
        return Gauge.builder(name, value).description(description);
    }

    @Override
    public void answered(Command<?> command, @Nullable Throwable failure, long nanos) {
        String outcome = failure == null
                ? "ok"
                : failure instanceof Refusal ? "refused" : failure instanceof Unavailable ? "unavailable" : "failed";
        commands.computeIfAbsent(
                        new Series(command.commandType(), outcome),
                        series -> Timer.builder("workboard.commands")
                                .description("Time from a command's arrival to its answer")
                                .tag("command", series.command.getSimpleName())
                                .tag("outcome", outcome)
                                .serviceLevelObjectives(LATENCY_BUCKETS)
                                .register(registry))
                .record(nanos, TimeUnit.NANOSECONDS);
    }

    @Override
    public void committed(int size) {
        batches.record(size);
    }

    public String scrape() {
        return registry.scrape();
    }
}
