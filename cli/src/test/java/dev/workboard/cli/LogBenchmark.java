package dev.workboard.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.api.Workboard;
import dev.workboard.api.config.DataFolder;
import dev.workboard.api.config.Settings;
import dev.workboard.api.maintenance.Scratch;
import dev.workboard.api.wire.Wire;
import dev.workboard.command.Command;
import dev.workboard.command.Writer;
import dev.workboard.command.WriterMonitor;
import dev.workboard.command.card.AddComment;
import dev.workboard.command.card.CardPatch;
import dev.workboard.command.card.ClaimCard;
import dev.workboard.command.card.CompleteCard;
import dev.workboard.command.card.CreateCard;
import dev.workboard.command.card.RenewClaim;
import dev.workboard.command.card.Target;
import dev.workboard.domain.Actor;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.log.EventLog;
import dev.workboard.query.history.CardHistory;
import dev.workboard.sql.SqliteDatabase;
import java.nio.file.Files;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Measures export, verify, rebuild and history on a small log and a large one. docs/performance.md says how to run it. */
public final class LogBenchmark {
    private static final int AGENTS = 50;
    private static final int EVENTS_PER_CARD = 20;
    private static final Actor ACTOR = new Actor(Actor.Type.AGENT, "agent", "agent");

    private LogBenchmark() {}

    public static void main(String[] args) throws Exception {
        for (int events : List.of(10_000, 1_000_000)) {
            try (Scratch scratch = Scratch.create("workboard-benchmark")) {
                DataFolder folder = new DataFolder(scratch.path());
                List<CardId> cards = fill(folder, events);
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

    /** Cards live side by side, each created, claimed, renewed 14 times, commented on and completed. */
    private static List<CardId> fill(DataFolder folder, int events) {
        List<CardId> all = new ArrayList<>();
        try (EventLog log = EventLog.open(new SqliteDatabase(folder.log()));
                Writer writer = Writer.start(
                        log, InstantSource.system(), () -> UUID.randomUUID().toString(), WriterMonitor.NONE)) {
            while (all.size() < events / EVENTS_PER_CARD) {
                List<CardId> ids = IntStream.range(all.size(), all.size() + AGENTS)
                        .mapToObj(n -> writer.send(
                                new CreateCard(
                                        CardPatch.of(Fields.NONE
                                                .with(Field.TITLE, "Card " + n)
                                                .with(Field.NOTES, "Steps to reproduce. ".repeat(15))
                                                .with(Field.BOARD_ID, new BoardId("b" + n % 4))),
                                        List.of()),
                                ACTOR))
                        .toList()
                        .stream()
                        .map(card -> card.join().id())
                        .toList();
                List<Function<CardId, Command<?>>> life =
                        new ArrayList<>(List.of(id -> new ClaimCard(id, "agent-" + ids.indexOf(id), null, null)));
                life.addAll(Collections.nCopies(14, id -> new RenewClaim(id, null, null, null)));
                life.add(id -> new AddComment(Target.of(id), "Found the cause in " + id));
                life.add(id -> new CompleteCard(Target.of(id), "Done.", null, null, List.of(), null));
                life.stream()
                        .flatMap(step -> ids.stream().map(id -> writer.send(step.apply(id), ACTOR)))
                        .toList()
                        .forEach(CompletableFuture::join);
                all.addAll(ids);
            }
        }
        return all;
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
        try (Workboard workboard =
                new Workboard(folder, Settings.DEFAULTS, InstantSource.system(), WriterMonitor.NONE)) {
            for (int i = 0; i < 2 * nanos.length; i++) {
                long start = System.nanoTime();
                Wire.write(workboard
                        .queries()
                        .ask(new CardHistory(cards.get(random.nextInt(cards.size())), 0, 50, false))
                        .join());
                nanos[i % nanos.length] = System.nanoTime() - start;
            }
        }
        Arrays.sort(nanos);
        return nanos[nanos.length / 2] / 1e3;
    }
}
