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

    private static final long GROWTH_UNWEIGHED = 6 << 10;

    /** What a fold adds beside the values of its events, such as the entry in a card's list of recent events. */
    private static final long GROWTH_PER_WRITE = 400;

    @AggregateIdentifier
    private final String stream;

    private final List<DomainEvent> openWrite = new ArrayList<>();
    private @Nullable Object state;

    /** What the state held when it was last weighed. It is below 0 until that is asked for. */
    private long weighed;

    /** How much the writes since then may have added. */
    private long growth;

    StreamAggregate(String stream) {
        this.stream = stream;
    }

    @Nullable
    Object state() {
        return state;
    }

    /** Weighing walks the whole state. So what a write brings is added up, and the state is weighed only when that comes to a good part of it. */
    long footprint() {
        if (weighed < 0 || growth > Math.max(GROWTH_UNWEIGHED, weighed / 4)) {
            weighed = Footprint.of(state);
            growth = 0;
        }
        return weighed + growth;
    }

    void write(List<? extends DomainEvent> events, long eventBytes, Actor actor, long at) {
        long known = weighed;
        for (int i = 0; i < events.size(); i++) {
            AggregateLifecycle.apply(
                    events.get(i), MetaData.from(new EventMetadata(actor, at, i == events.size() - 1).asMetaData()));
        }
        weighed = known;
        growth += eventBytes + GROWTH_PER_WRITE;
    }

    @EventSourcingHandler
    void on(DomainEvent event, EventMessage<?> message) {
        openWrite.add(event);
        EventMetadata stamp = EventMetadata.of(message);
        if (stamp.endsWrite()) {
            state = fold(Streams.typeOf(stream), stamp.at());
            weighed = -1;
            openWrite.clear();
        }
    }

    @EventSourcingHandler
    void on(Snapshot snapshot) {
        state = snapshot.state();
        weighed = -1;
    }

    private <S> @Nullable S fold(StreamType<S, ?> type, long at) {
        return type.apply(stream, type.state().cast(state), openWrite, at);
    }
}
