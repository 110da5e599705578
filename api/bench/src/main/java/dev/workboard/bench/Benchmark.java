package dev.workboard.bench;

import static java.util.Objects.requireNonNull;

import dev.workboard.maintenance.TemporaryFolder;
import dev.workboard.maintenance.progress.ProgressMeter;
import dev.workboard.node.config.DataFolder;
import dev.workboard.sql.Database;
import dev.workboard.sql.ScratchSchema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills a store of each size, measures them side by side, and then puts the last under load. */
public final class Benchmark implements AutoCloseable {
    private static final int RESTARTS = 3;

    /** What to measure. Each load warms up for {@code span}, and is then timed for as long again. */
    public record Plan(
            List<Integer> sizes,
            Duration span,
            int callers,
            int agents,
            int viewers,
            @Nullable String database,
            int nodes) {}

    private record MeasuredStore(DataFolder folder, FilledStore filled) {}

    private final Plan plan;
    private final ProgressMeter meter;
    private final Consumer<List<List<String>>> print;
    private final TemporaryFolder scratch = TemporaryFolder.create("workboard-bench");
    /** Holds the steps that {@link #close()} takes to clean up, the latest first. */
    private final Deque<Runnable> opened = new ConcurrentLinkedDeque<>(List.of(scratch::close));

    public Benchmark(Plan plan, ProgressMeter meter, Consumer<List<List<String>>> print) {
        this.plan = plan;
        this.meter = meter;
        this.print = print;
    }

    public void run() {
        List<MeasuredStore> stores = new ArrayList<>();
        for (int size : plan.sizes) {
            DataFolder folder = emptyStore("store" + stores.size());
            stores.add(new MeasuredStore(folder, FilledStore.fill(folder, size, meter)));
        }
        List<Timings> restarts = restarts(
                Stream.concat(Stream.of(emptyStore("empty")), stores.stream().map(MeasuredStore::folder))
                        .toList());
        List<ServerProcess> servers =
                stores.stream().map(store -> start(store.folder)).toList();
        print.accept(costs(stores, servers, restarts));
        String last = stores.get(stores.size() - 1).folder.databaseUrl();
        print.accept(loads(Stream.concat(
                        Stream.of(servers.get(servers.size() - 1)),
                        IntStream.range(1, plan.nodes).mapToObj(i -> start(folder("node" + i, last))))
                .toList()));
    }

    private DataFolder emptyStore(String name) {
        if (plan.database == null) {
            return folder(name, null);
        }
        ScratchSchema schema = new ScratchSchema(plan.database);
        opened.push(schema::close);
        return folder(name, schema.url());
    }

    private DataFolder folder(String name, @Nullable String database) {
        return new DataFolder(
                DataFolder.open(scratch.path().resolve(name), Map.of()).path(), database);
    }

    private ServerProcess start(DataFolder folder) {
        ServerProcess server = new ServerProcess(folder);
        opened.push(server::close);
        return server;
    }

    private BenchClient connect(ServerProcess server) {
        BenchClient caller = server.connect();
        opened.push(caller::close);
        return caller;
    }

    private List<Timings> restarts(List<DataFolder> folders) {
        start(folders.get(0)).close();
        List<Timings> timings = folders.stream().map(folder -> new Timings()).toList();
        for (int i = 0; i < RESTARTS * folders.size(); i++) {
            meter.at("Restarting", i, (long) RESTARTS * folders.size());
            DataFolder folder = folders.get(i % folders.size());
            timings.get(i % folders.size()).time(() -> start(folder)).close();
        }
        return timings;
    }

    /** Times single calls. The stores take turns, so that other load on the machine slows them all alike. */
    private List<List<String>> costs(List<MeasuredStore> stores, List<ServerProcess> servers, List<Timings> restarts) {
        List<SingleCallTimings> costs = IntStream.range(0, stores.size())
                .mapToObj(i -> new SingleCallTimings(connect(servers.get(i)), stores.get(i).filled))
                .toList();
        for (String phase : List.of("Warming up", "Timing single calls")) {
            costs.forEach(each -> each.timings().clear());
            for (CompletableFuture<?> end = Workloads.after(plan.span.multipliedBy(2L * costs.size()));
                    !end.isDone(); ) {
                meter.at(phase, 0, 0);
                costs.forEach(SingleCallTimings::round);
            }
        }
        List<List<String>> table = new ArrayList<>();
        table.add(line(
                "One caller: median (p99), ms",
                stores.stream()
                        .map(store -> String.format(
                                Locale.ROOT,
                                "%,d cards, %,d events",
                                store.filled.cards().size(),
                                store.filled.events())),
                "Growth"));
        costs.get(0)
                .timings()
                .keySet()
                .forEach(name -> table.add(growth(
                        name,
                        costs.stream()
                                .map(each -> requireNonNull(each.timings().get(name)))
                                .toList())));
        table.add(growth(
                "restart; empty: " + Timings.millis(restarts.get(0).millisAt(.5)),
                restarts.subList(1, restarts.size())));
        return table;
    }

    private List<String> growth(String name, List<Timings> timings) {
        return line(
                name,
                timings.stream()
                        .map(each ->
                                Timings.millis(each.millisAt(.5)) + " (" + Timings.millis(each.millisAt(.99)) + ")"),
                String.format(
                        Locale.ROOT,
                        "%.2f",
                        timings.get(timings.size() - 1).millisAt(.5)
                                / timings.get(0).millisAt(.5)));
    }

    private List<String> line(String name, Stream<String> cells, String growth) {
        return Stream.of(Stream.of(name), cells, Stream.of(growth).filter(cell -> plan.sizes.size() > 1))
                .flatMap(part -> part)
                .toList();
    }

    private List<List<String>> loads(List<ServerProcess> servers) {
        List<List<String>> table =
                new ArrayList<>(List.of(List.of("Under load", "Rate", "Median, ms", "p99, ms", "Longest, ms")));
        Database raw = emptyStore("raw").database();
        for (int callers : new TreeSet<>(List.of(1, plan.callers))) {
            table.add(RawInserts.measure(raw, callers, plan.span)
                    .row("raw durable inserts, " + callers + " a commit", plan.span));
            table.add(flatOut("heartbeats, " + callers + " at once", steps(servers, callers, Workloads::heartbeats)));
        }
        table.add(flatOut(
                "create, claim, complete, " + plan.callers + " at once",
                steps(servers, plan.callers, Workloads::cardLifeCycles)));

        List<Workloads.Step> writers = steps(servers, plan.callers, Workloads::heartbeats);
        BenchClient reader = connect(servers.get(0));
        for (String method : List.of("list", "export")) {
            long started = System.nanoTime();
            Timings timings = Workloads.flatOut(writers, reader.start(method, Map.of()));
            Duration took = Duration.ofNanos(System.nanoTime() - started);
            table.add(timings.row(
                    String.format(Locale.ROOT, "heartbeats during a full %s of %.1f s", method, took.toMillis() / 1e3),
                    took));
        }
        table.addAll(crowd(servers));
        return table;
    }

    private List<String> flatOut(String name, List<Workloads.Step> steps) {
        meter.at("Timing " + name, 0, 0);
        Workloads.flatOut(steps, Workloads.after(plan.span));
        long started = System.nanoTime();
        return Workloads.flatOut(steps, Workloads.after(plan.span))
                .row(name, Duration.ofNanos(System.nanoTime() - started));
    }

    private List<List<String>> crowd(List<ServerProcess> servers) {
        meter.at("Timing a crowd", 0, 0);
        List<Workloads.Step> agents = steps(servers, plan.agents, Workloads::heartbeats);
        List<Workloads.Step> viewers = steps(servers, plan.viewers, Workloads::boardLists);
        crowd(agents, viewers);
        return crowd(agents, viewers);
    }

    private List<List<String>> crowd(List<Workloads.Step> agents, List<Workloads.Step> viewers) {
        long started = System.nanoTime();
        CompletableFuture<?> end = Workloads.after(plan.span);
        CompletableFuture<Timings> viewing = Workloads.paced(viewers, end);
        Timings beating = Workloads.paced(agents, end).join();
        Timings viewed = viewing.join();
        Duration took = Duration.ofNanos(System.nanoTime() - started);
        return List.of(
                beating.row(plan.agents + " agents, a heartbeat a second", took),
                viewed.row(plan.viewers + " viewers, 250 cards a second", took));
    }

    private List<Workloads.Step> steps(
            List<ServerProcess> servers, int count, Function<BenchClient, Workloads.Step> kind) {
        return IntStream.range(0, count)
                .mapToObj(i -> kind.apply(connect(servers.get(i % servers.size()))))
                .toList();
    }

    /** Stops the servers and removes the folder. It may be called again, also from a shutdown hook. */
    @Override
    public synchronized void close() {
        while (!opened.isEmpty()) {
            opened.pop().run();
        }
    }
}
