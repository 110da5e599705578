package dev.workboard.testkit;

import static dev.workboard.testkit.CardCommands.titled;

import dev.workboard.command.Command;
import dev.workboard.command.Writer;
import dev.workboard.command.WriterMonitor;
import dev.workboard.command.card.CardPatch;
import dev.workboard.command.card.CreateCard;
import dev.workboard.command.card.Target;
import dev.workboard.domain.Actor;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.Status;
import dev.workboard.log.EventLog;
import dev.workboard.sql.Database;
import dev.workboard.sql.PostgresDatabase;
import dev.workboard.sql.SqliteDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A real log and its writer in a temporary folder, with a clock that the test moves. */
public final class TestStore implements AutoCloseable {
    public static final Actor OPERATOR = new Actor(Actor.Type.OPERATOR, "gateway-owner", "owner");

    /** Where the clock starts: 2027-01-15 at 08:00 UTC. */
    public static final long START = 1_800_000_000_000L;

    private static byte @Nullable [] emptyLog;

    public final Path file;
    public final EventLog log;
    public final Writer writer;

    private final AtomicLong now = new AtomicLong(START);
    private final List<String> drawnIds = Collections.synchronizedList(new ArrayList<>());

    /** Two stores on one folder share a log, as two processes would. */
    public TestStore(Path folder) {
        file = folder.resolve("events.sqlite");
        String url = Postgres.ifChosenFor(folder);
        log = EventLog.open(url == null ? sqliteAt(file) : new PostgresDatabase(url));
        writer = Writer.start(log, clock(), this::drawId, WriterMonitor.NONE);
    }

    /** Migrating takes longer than most tests, so only the first log is migrated, and the others begin as its copy. */
    public static synchronized Database sqliteAt(Path file) {
        Database database = new SqliteDatabase(file);
        try {
            if (!Files.exists(file) && emptyLog == null) {
                database.migrate();
                emptyLog = Files.readAllBytes(file);
            } else if (!Files.exists(file)) {
                Files.write(file, emptyLog);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return database;
    }

    private String drawId() {
        String id = UUID.randomUUID().toString();
        drawnIds.add(id);
        return id;
    }

    /** Returns the ids that commands have drawn since the last call of this method, in order. */
    List<String> takeDrawnIds() {
        List<String> taken = List.copyOf(drawnIds);
        drawnIds.clear();
        return taken;
    }

    public InstantSource clock() {
        return () -> Instant.ofEpochMilli(now.get());
    }

    void advanceClock(Duration time) {
        now.addAndGet(time.toMillis());
    }

    /** Runs a command as the operator, waits for its commit, and throws its refusal if there is one. */
    public <R> R run(Command<R> command) {
        return run(command, OPERATOR);
    }

    public <R> R run(Command<R> command, Actor actor) {
        try {
            return writer.send(command, actor).join();
        } catch (CompletionException e) {
            throw (RuntimeException) e.getCause();
        }
    }

    /** Creates a card through the command, with all the writes that this takes. */
    public CardId create(Fields fields, Status status, CardId... parents) {
        return run(new CreateCard(
                        CardPatch.of(fields).with(status),
                        Arrays.stream(parents).map(Target::of).toList()))
                .id();
    }

    public CardId create(String title, CardId... parents) {
        return create(titled(title), Status.TODO, parents);
    }

    /** The card as the next command would see it. */
    public Card card(CardId id) {
        return run(call -> call.card(id));
    }

    @Override
    public void close() {
        writer.close();
        log.close();
    }
}
