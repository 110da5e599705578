package dev.workboard.command;

import dev.workboard.domain.Actor;
import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.Footprint;
import dev.workboard.domain.StreamType;
import dev.workboard.log.Streams;
import java.util.ArrayList;
import java.util.List;
import org.axonframework.eventhandling.EventMessage;
import org.axonframework.eventsourcing.EventSourcingHandler;
import org.axonframework.messaging.MetaData;
import org.axonframework.modelling.command.AggregateIdentifier;
import org.axonframework.modelling.command.AggregateLifecycle;
import org.jspecify.annotations.Nullable;

/**
 * The Axon aggregate of any stream. The rules live in the commands and the state comes from the stream type's fold, so
 * one class serves all types. Deletion is a state, which lets a board come back under its id.
 */
final class StreamAggregate {
    /** A stream's state at some sequence number. */
    record Snapshot(Object state) {}

    @AggregateIdentifier
    private final String stream;

    private final List<DomainEvent> openWrite = new ArrayList<>();
    private @Nullable Object state;

    /** Below 0 until it is asked for. */
    private long footprint = -1;

    StreamAggregate(String stream) {
        this.stream = stream;
    }

    @Nullable
    Object state() {
        return state;
    }

    long footprint() {
        if (footprint < 0) {
            footprint = Footprint.of(state);
        }
        return footprint;
    }

    void write(List<? extends DomainEvent> events, Actor actor, long at) {
        for (int i = 0; i < events.size(); i++) {
            AggregateLifecycle.apply(
                    events.get(i), MetaData.from(new EventMetadata(actor, at, i == events.size() - 1).asMetaData()));
        }
    }

    @EventSourcingHandler
    void on(DomainEvent event, EventMessage<?> message) {
        openWrite.add(event);
        EventMetadata stamp = EventMetadata.of(message);
        if (stamp.endsWrite()) {
            state = fold(Streams.typeOf(stream), stamp.at());
            footprint = -1;
            openWrite.clear();
        }
    }

    @EventSourcingHandler
    void on(Snapshot snapshot) {
        state = snapshot.state();
        footprint = -1;
    }

    private <S> @Nullable S fold(StreamType<S, ?> type, long at) {
        return type.apply(stream, type.state().cast(state), openWrite, at);
    }
}
