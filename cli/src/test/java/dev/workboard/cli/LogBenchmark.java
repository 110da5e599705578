package dev.workboard.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.bench.FilledStore;
import dev.workboard.domain.card.CardId;
import dev.workboard.maintenance.TemporaryFolder;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.Settings;
import dev.workboard.node.wire.Wire;
import dev.workboard.query.history.CardHistory;
import dev.workboard.server.embedded.EmbeddedNode;
import java.nio.file.Files;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Measures export, verify, rebuild and history on a small log and a large one. docs/performance.md says how to run it. */
public final class LogBenchmark {

    private LogBenchmark() {}

    public static void main(String[] args) throws Exception {
        for (int size : List.of(500, 50_000)) {
            try (TemporaryFolder scratch = TemporaryFolder.create("workboard-benchmark")) {
                DataFolder folder = new DataFolder(scratch.path());
                FilledStore filled = FilledStore.fill(folder, size, (step, done, total) -> {});
                List<CardId> cards = filled.cards();
                long events = filled.events();
                System.out.printf(
                        "%n%,d events, %,d cards, %d bytes an event%n",
                        events, cards.size(), Files.size(folder.log()) / events);
                for (String command : List.of(
                        "rebuild",
                        "verify",
                        "export --format events -o EVENTS",
                        "verify EVENTS",
                        "export -o OUT",
                        "export --format csv --at " + events / 2 + " -o OUT")) {
                    double seconds = time(
                            folder,
                            command.replace("EVENTS", folder.path() + "/events.jsonl")
                                    .replace("OUT", folder.path() + "/out")
                                    .split(" "));
                    System.out.printf("  %-48s %5.1f s  %,9.0f events/s%n", command, seconds, events / seconds);
                }
                System.out.printf("  a page of one card's history, median %.0f µs%n", historyMicros(folder, cards));
            }
        }
    }

    /** The whole command, as a process with a heap of 256 MB. */
    private static double time(DataFolder folder, String... command) throws Exception {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of("./workboard"), Arrays.stream(command))
                        .toList())
                .redirectErrorStream(true);
        builder.environment()
                .putAll(Map.of("WORKBOARD_DATA", folder.path().toString(), "WORKBOARD_JAVA_OPTIONS", "-Xmx256m"));
        long start = System.nanoTime();
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IllegalStateException(output);
        }
        return (System.nanoTime() - start) / 1e9;
    }

    /** Of cards chosen at random, after as many pages to warm up. */
    private static double historyMicros(DataFolder folder, List<CardId> cards) {
        Random random = new Random(1);
        long[] nanos = new long[10_000];
        try (EmbeddedNode node = new EmbeddedNode(folder, Settings.DEFAULTS, InstantSource.system())) {
            for (int i = 0; i < 2 * nanos.length; i++) {
                long start = System.nanoTime();
                Wire.write(node.queries()
                        .ask(new CardHistory(cards.get(random.nextInt(cards.size())), 0, 50, false))
                        .join());
                nanos[i % nanos.length] = System.nanoTime() - start;
            }
        }
        Arrays.sort(nanos);
        return nanos[nanos.length / 2] / 1e3;
    }
}
