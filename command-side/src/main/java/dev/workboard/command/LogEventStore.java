package dev.workboard.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.Json;
import dev.workboard.log.Appender;
import dev.workboard.log.Ends;
import dev.workboard.log.Entry;
import dev.workboard.log.Envelope;
import dev.workboard.log.LogTables;
import dev.workboard.log.Streams;
import dev.workboard.sql.Sql;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.axonframework.common.stream.BlockingStream;
import org.axonframework.eventhandling.AbstractEventBus;
import org.axonframework.eventhandling.DomainEventMessage;
import org.axonframework.eventhandling.EventMessage;
import org.axonframework.eventhandling.GenericDomainEventMessage;
import org.axonframework.eventhandling.SimpleEventBus;
import org.axonframework.eventhandling.TrackedEventMessage;
import org.axonframework.eventhandling.TrackingToken;
import org.axonframework.eventsourcing.eventstore.DomainEventStream;
import org.axonframework.eventsourcing.eventstore.EventStore;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * Axon's event store over the log. It reads and writes through the writer's connection, so that a command sees the
 * commands before it in the same group, which are not committed yet.
 */
final class LogEventStore extends AbstractEventBus implements EventStore {
    /** Raise this when the shape of a state changes: snapshots of another format are ignored. */
    private static final int SNAPSHOT_FORMAT = 1;

    private final Sql sql;
    private final Appender appender;

    LogEventStore(Sql sql, Appender appender) {
        super(SimpleEventBus.builder());
        this.sql = sql;
        this.appender = appender;
    }

    @Override
    protected void prepareCommit(List<? extends EventMessage<?>> events) {
        appender.append(events.stream()
                .map(event -> unplaced((DomainEventMessage<?>) event))
                .toList());
    }

    private static Appender.Unplaced unplaced(DomainEventMessage<?> message) {
        Stamp stamp = Stamp.of(message);
        return new Appender.Unplaced(
                message.getAggregateIdentifier(),
                message.getSequenceNumber(),
                stamp.at(),
                stamp.endsWrite(),
                stamp.actor(),
                (DomainEvent) message.getPayload());
    }

    @Override
    public DomainEventStream readEvents(String stream) {
        List<DomainEventMessage<?>> messages = new ArrayList<>();
        snapshot(stream).ifPresent(messages::add);
        long first = messages.isEmpty() ? 0 : messages.get(0).getSequenceNumber() + 1;
        for (Entry entry : new LogTables(sql).stream(stream, first)) {
            Envelope row = entry.envelope();
            Stamp stamp = new Stamp(row.actor(), row.at(), row.ends() != Ends.NOTHING);
            messages.add(new GenericDomainEventMessage<>(
                    null,
                    stream,
                    row.sequence(),
                    entry.event(),
                    stamp.asMetaData(),
                    Long.toString(row.position()),
                    Instant.ofEpochMilli(row.at())));
        }
        return DomainEventStream.of(messages);
    }

    private Optional<DomainEventMessage<?>> snapshot(String stream) {
        try {
            return sql.first(
                    "SELECT sequence, state FROM snapshots WHERE stream = ? AND format = ?",
                    row -> {
                        Object state = Json.MAPPER.readValue(
                                row.getBytes(2), Streams.typeOf(stream).state());
                        return new GenericDomainEventMessage<>(
                                null, stream, row.getLong(1), new StreamAggregate.Snapshot(state));
                    },
                    stream,
                    SNAPSHOT_FORMAT);
        } catch (JacksonException damaged) {
            return Optional.empty(); // the events give the same state
        }
    }

    @Override
    public void storeSnapshot(DomainEventMessage<?> snapshot) {
        byte[] state = Json.MAPPER.writeValueAsBytes(((StreamAggregate.Snapshot) snapshot.getPayload()).state());
        sql.update(
                """
                INSERT INTO snapshots (stream, sequence, format, state) VALUES (?, ?, ?, ?)
                ON CONFLICT (stream) DO UPDATE SET sequence = excluded.sequence, format = excluded.format, state = excluded.state""",
                snapshot.getAggregateIdentifier(),
                snapshot.getSequenceNumber(),
                SNAPSHOT_FORMAT,
                new String(state, UTF_8));
    }

    @Override
    public BlockingStream<TrackedEventMessage<?>> openStream(@Nullable TrackingToken token) {
        throw new UnsupportedOperationException("this store sees uncommitted rows; projectors follow the EventLog");
    }
}
