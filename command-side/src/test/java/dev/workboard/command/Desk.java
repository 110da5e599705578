package dev.workboard.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.workboard.command.card.CardPatch;
import dev.workboard.command.card.ClaimCard;
import dev.workboard.command.card.CompleteCard;
import dev.workboard.command.card.CreateCard;
import dev.workboard.command.card.Target;
import dev.workboard.command.card.UpdateCard;
import dev.workboard.domain.Actor;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.Status;
import dev.workboard.log.EventLog;
import dev.workboard.log.EventTypes;
import dev.workboard.log.LogTables;
import dev.workboard.sql.PostgresDatabase;
import dev.workboard.sql.SqliteDatabase;
import dev.workboard.testkit.Postgres;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;

/** A real log in a temporary folder, with a clock that the test moves. */
public final class Desk implements AutoCloseable {
    public static final Actor OPERATOR = new Actor(Actor.Type.OPERATOR, "gateway-owner", "owner");

    public final Path file;
    public final EventLog log;
    public final Writer writer;
    private final AtomicLong now = new AtomicLong(1_800_000_000_000L);

    public Desk(Path folder) {
        file = folder.resolve("events.sqlite");
        String url = Postgres.ifChosenFor(folder);
        log = EventLog.open(url == null ? new SqliteDatabase(file) : new PostgresDatabase(url));
        writer = Writer.start(
                log,
                () -> Instant.ofEpochMilli(now.get()),
                () -> UUID.randomUUID().toString(),
                WriterMonitor.NONE);
    }

    public long now() {
        return now.get();
    }

    public void pass(Duration time) {
        now.addAndGet(time.toMillis());
    }

    public <R> R run(Command<R> command) {
        try {
            return writer.send(command, OPERATOR).join();
        } catch (CompletionException e) {
            throw (RuntimeException) e.getCause();
        }
    }

    /** The rule that refuses the command, which must leave the log as it was. */
    public Refusal.Reason refusal(Command<?> command) {
        long before = log.committed();
        Refusal refusal = catchThrowableOfType(Refusal.class, () -> run(command));
        assertThat(refusal).as("a refusal of %s", command).isNotNull();
        assertThat(log.read(LogTables::head).position()).isEqualTo(before);
        return refusal.reason();
    }

    /** The names of the events that the command appends. */
    public List<String> eventsOf(Command<?> command) {
        long before = log.committed();
        run(command);
        return log.read(tables -> tables.writesAfter(before, 10_000)).stream()
                .flatMap(write -> write.events().stream())
                .map(EventTypes::nameOf)
                .toList();
    }

    public static Fields titled(String title) {
        return Fields.NONE.with(Field.TITLE, title);
    }

    public CardId create(Fields fields, Status status, CardId... parents) {
        return run(new CreateCard(
                        CardPatch.of(fields).with(status),
                        Arrays.stream(parents).map(Target::of).toList()))
                .id();
    }

    public CardId create(String title, CardId... parents) {
        return create(titled(title), Status.TODO, parents);
    }

    public Card card(CardId id) {
        return run(call -> call.card(id));
    }

    public static ClaimCard claim(CardId id, String owner) {
        return new ClaimCard(id, owner, null, null);
    }

    public static CompleteCard complete(CardId id) {
        return new CompleteCard(Target.of(id), null, null, null, List.of(), null);
    }

    public static UpdateCard move(CardId id, Status status) {
        return new UpdateCard(Target.of(id), CardPatch.of(Fields.NONE).with(status));
    }

    public static UpdateCard edit(CardId id, Fields fields) {
        return new UpdateCard(Target.of(id), CardPatch.of(fields));
    }

    @Override
    public void close() {
        writer.close();
        log.close();
    }
}
