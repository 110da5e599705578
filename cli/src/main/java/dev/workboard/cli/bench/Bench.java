package dev.workboard.cli.bench;

import static java.util.Objects.requireNonNull;

import dev.workboard.maintenance.ProgressMeter;
import dev.workboard.maintenance.TemporaryFolder;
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
public final class Bench implements AutoCloseable {
    private static final int RESTARTS = 3;

    /** Each load is measured for {@code span}, after as long to warm up */
    public record Plan(
            List<Integer> sizes,
            Duration span,
            int callers,
            int agents,
            int viewers,
            @Nullable String database,
            int nodes) {}

    private record Site(DataFolder folder, Stock stock) {}

    private final Plan plan;
    private final ProgressMeter meter;
    private final Consumer<List<List<String>>> print;
    private final TemporaryFolder scratch = TemporaryFolder.create("workboard-bench");
    /** What {@link #close()} undoes, the latest first. */
    private final Deque<Runnable> opened = new ConcurrentLinkedDeque<>(List.of(scratch::close));

    public Bench(Plan plan, ProgressMeter meter, Consumer<List<List<String>>> print) {
        this.plan = plan;
        this.meter = meter;
        this.print = print;
    }

    public void run() {
        List<Site> sites = new ArrayList<>();
        for (int size : plan.sizes) {
            DataFolder folder = store("store" + sites.size());
            sites.add(new Site(folder, Stock.fill(folder, size, meter)));
        }
        List<Timings> restarts =
                restarts(Stream.concat(Stream.of(store("empty")), sites.stream().map(Site::folder))
                        .toList());
        List<Node> nodes = sites.stream().map(site -> start(site.folder)).toList();
        print.accept(costs(sites, nodes, restarts));
        String last = sites.get(sites.size() - 1).folder.databaseUrl();
        print.accept(loads(Stream.concat(
                        Stream.of(nodes.get(nodes.size() - 1)),
                        IntStream.range(1, plan.nodes).mapToObj(i -> start(folder("node" + i, last))))
                .toList()));
    }

    private DataFolder store(String name) {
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

    private Node start(DataFolder folder) {
        Node node = new Node(folder);
        opened.push(node::close);
        return node;
    }

    private Connection connect(Node node) {
        Connection caller = node.connect();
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

    /** The stores take turns round by round, so that the machine's moods touch them alike. */
    private List<List<String>> costs(List<Site> sites, List<Node> nodes, List<Timings> restarts) {
        List<Costs> costs = IntStream.range(0, sites.size())
                .mapToObj(i -> new Costs(connect(nodes.get(i)), sites.get(i).stock))
                .toList();
        for (String phase : List.of("Warming up", "Timing single calls")) {
            costs.forEach(each -> each.timings().clear());
            for (CompletableFuture<?> end = Workloads.after(plan.span.multipliedBy(2L * costs.size()));
                    !end.isDone(); ) {
                meter.at(phase, 0, 0);
                costs.forEach(Costs::round);
            }
        }
        List<List<String>> table = new ArrayList<>();
        table.add(line(
                "One caller: median (p99), ms",
                sites.stream()
                        .map(site -> String.format(
                                Locale.ROOT,
                                "%,d cards, %,d events",
                                site.stock.cards().size(),
                                site.stock.events())),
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

    private List<List<String>> loads(List<Node> nodes) {
        List<List<String>> table =
                new ArrayList<>(List.of(List.of("Under load", "Rate", "Median, ms", "p99, ms", "Longest, ms")));
        Database raw = store("raw").database();
        for (int callers : new TreeSet<>(List.of(1, plan.callers))) {
            table.add(RawInserts.measure(raw, callers, plan.span)
                    .row("raw durable inserts, " + callers + " a commit", plan.span));
            table.add(flatOut("heartbeats, " + callers + " at once", steps(nodes, callers, Workloads::heartbeats)));
        }
        table.add(flatOut(
                "create, claim, complete, " + plan.callers + " at once", steps(nodes, plan.callers, Workloads::lives)));

        List<Workloads.Step> writers = steps(nodes, plan.callers, Workloads::heartbeats);
        Connection reader = connect(nodes.get(0));
        for (String method : List.of("list", "export")) {
            long started = System.nanoTime();
            Timings timings = Workloads.flatOut(writers, reader.start(method, Map.of()));
            Duration took = Duration.ofNanos(System.nanoTime() - started);
            table.add(timings.row(
                    String.format(Locale.ROOT, "heartbeats during a full %s of %.1f s", method, took.toMillis() / 1e3),
                    took));
        }
        table.addAll(crowd(nodes));
        return table;
    }

    private List<String> flatOut(String name, List<Workloads.Step> steps) {
        meter.at("Timing " + name, 0, 0);
        Workloads.flatOut(steps, Workloads.after(plan.span));
        long started = System.nanoTime();
        return Workloads.flatOut(steps, Workloads.after(plan.span))
                .row(name, Duration.ofNanos(System.nanoTime() - started));
    }

    private List<List<String>> crowd(List<Node> nodes) {
        meter.at("Timing a crowd", 0, 0);
        List<Workloads.Step> agents = steps(nodes, plan.agents, Workloads::heartbeats);
        List<Workloads.Step> viewers = steps(nodes, plan.viewers, Workloads::views);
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

    private List<Workloads.Step> steps(List<Node> nodes, int count, Function<Connection, Workloads.Step> kind) {
        return IntStream.range(0, count)
                .mapToObj(i -> kind.apply(connect(nodes.get(i % nodes.size()))))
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
