package dev.workboard.command;

import dev.workboard.domain.DomainEvent;
import dev.workboard.log.Appender;
import dev.workboard.log.Ends;
import dev.workboard.log.Entry;
import dev.workboard.log.Envelope;
import dev.workboard.log.LogTables;
import dev.workboard.log.Snapshots;
import dev.workboard.sql.Sql;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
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

/**
 * Axon's event store over the log. It reads and writes through the writer's connection, so that a command sees the
 * commands before it in the same group, which are not committed yet.
 */
final class LogEventStore extends AbstractEventBus implements EventStore {

    private final Sql sql;
    private final Appender appender;

    LogEventStore(Sql sql, Appender appender) {
        super(SimpleEventBus.builder());
        this.sql = sql;
        this.appender = appender;
    }

    @Override
    protected void prepareCommit(List<? extends EventMessage<?>> events) {
        appender.append(
                events.stream()
                        .map(event -> newEvent((DomainEventMessage<?>) event))
                        .toList(),
                WorkingSet.current().folds());
    }

    private static Appender.NewEvent newEvent(DomainEventMessage<?> message) {
        EventMetadata stamp = EventMetadata.of(message);
        return new Appender.NewEvent(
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
        new Snapshots(sql)
                .find(stream)
                .ifPresent(snapshot -> messages.add(new GenericDomainEventMessage<>(
                        null, stream, snapshot.sequence(), new StreamAggregate.Snapshot(snapshot.state()))));
        long first = messages.isEmpty() ? 0 : messages.get(0).getSequenceNumber() + 1;
        return DomainEventStream.of(Stream.concat(
                messages.stream(), new LogTables(sql).stream(stream, first).map(LogEventStore::messageOf)));
    }

    private static DomainEventMessage<?> messageOf(Entry entry) {
        Envelope row = entry.envelope();
        EventMetadata stamp = new EventMetadata(row.actor(), row.at(), row.ends() != Ends.NOTHING);
        return new GenericDomainEventMessage<>(
                null,
                row.stream(),
                row.sequence(),
                entry.event(),
                stamp.asMetaData(),
                Long.toString(row.position()),
                Instant.ofEpochMilli(row.at()));
    }

    @Override
    public void storeSnapshot(DomainEventMessage<?> snapshot) {
        new Snapshots(sql)
                .put(
                        snapshot.getAggregateIdentifier(),
                        snapshot.getSequenceNumber(),
                        ((StreamAggregate.Snapshot) snapshot.getPayload()).state());
    }

    @Override
    public BlockingStream<TrackedEventMessage<?>> openStream(@Nullable TrackingToken token) {
        throw new UnsupportedOperationException("this store sees uncommitted rows; projectors follow the EventLog");
    }
}
