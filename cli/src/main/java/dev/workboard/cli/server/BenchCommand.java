package dev.workboard.cli.server;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.bench.Benchmark;
import dev.workboard.bench.FleetBenchmark;
import dev.workboard.bench.LandingBenchmark;
import dev.workboard.cli.subcommand.FolderCommand;
import dev.workboard.client.CommandFailure;
import dev.workboard.maintenance.TemporaryFolder;
import dev.workboard.node.config.DataFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description =
                "Measure rates and latencies on this machine. It runs servers of its own on a temporary folder, and touches none of your data.")
public final class BenchCommand extends FolderCommand {
    @Option(
            names = "--cards",
            split = ",",
            paramLabel = "N",
            description = "The store's size, at 20 events a card. Several are compared. Default: 1000.")
    List<Integer> sizes = List.of(1000);

    @Option(names = "--seconds", paramLabel = "N", description = "How long each load is timed. Default: 3.")
    double seconds = 3;

    @Option(names = "--callers", paramLabel = "N", description = "How many call at once, flat out. Default: 32.")
    int callers = 32;

    @Option(
            names = "--agents",
            paramLabel = "N",
            description = "How many stay connected and send a heartbeat a second. Default: 1000.")
    int agents = 1000;

    @Option(
            names = "--viewers",
            paramLabel = "N",
            description = "How many list a board each second meanwhile. Default: 100.")
    int viewers = 100;

    @Option(
            names = "--database",
            paramLabel = "URL",
            description = "Measure this PostgreSQL in place of SQLite, in schemas that are dropped afterwards.")
    @Nullable
    String database;

    @Option(
            names = "--nodes",
            paramLabel = "N",
            description = "With --database: how many servers share the load. Default: 1.")
    int nodes = 1;

    @Option(names = "--landing", description = "Measure the gate and the merge queue in place of the calls.")
    boolean landing;

    @Option(
            names = "--library",
            paramLabel = "CHECKOUT",
            description = "With --landing: a Node library to install and test, in place of made-up packages.")
    @Nullable
    Path library;

    @Option(
            names = "--runners",
            paramLabel = "N",
            description = "Measure this many simulated runners, with 10 runs each, in place of the calls.")
    int runners;

    @Override
    protected boolean needsFolder() {
        return false;
    }

    @Override
    protected String work() throws IOException {
        if (data != null) {
            throw new CommandFailure(
                    "The benchmark makes its own folder. To choose its disk, set WORKBOARD_JAVA_OPTIONS=-Djava.io.tmpdir=FOLDER.",
                    null);
        }
        if (Collections.min(sizes) < 10 || !(seconds >= 0.1) || callers < 1 || agents < 1 || viewers < 1 || nodes < 1) {
            throw new CommandFailure(
                    "--cards must be at least 10, --seconds at least 0.1, and the other numbers at least 1.", null);
        }
        if (nodes > 1 && database == null) {
            throw new CommandFailure("Several nodes need --database.", null);
        }
        if (landing) {
            try (TemporaryFolder scratch =
                    TemporaryFolder.create("workboard-bench").closedOnExit()) {
                show(new LandingBenchmark(scratch.path(), library, this).run());
            }
            return "The changes landed on a branch that was checked out, on the same disk.";
        }
        if (runners > 0) {
            try (TemporaryFolder scratch =
                    TemporaryFolder.create("workboard-bench").closedOnExit()) {
                show(new FleetBenchmark(runners, Duration.ofMillis((long) (seconds * 1000)), this)
                        .run(DataFolder.open(scratch.path(), Map.of())));
            }
            return "The server had a heap of 512 MB, and shared this machine's cores with the runners.";
        }
        try (Benchmark bench = new Benchmark(
                new Benchmark.Plan(
                        sizes, Duration.ofMillis((long) (seconds * 1000)), callers, agents, viewers, database, nodes),
                this,
                this::show)) {
            Runtime.getRuntime().addShutdownHook(new Thread(bench::close));
            bench.run();
        } catch (CompletionException e) {
            throw new CommandFailure(
                    "The benchmark failed. "
                            + requireNonNullElse(e.getCause(), e).getMessage(),
                    e);
        }
        return "Every write was on disk before its answer. The callers shared this machine's "
                + Runtime.getRuntime().availableProcessors() + " cores with the server.";
    }

    private void show(List<List<String>> table) {
        draw("");
        terminal.printTable(table);
        terminal.print("");
        terminal.out().flush();
    }
}
