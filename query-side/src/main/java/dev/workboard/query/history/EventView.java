package dev.workboard.query.history;

import dev.workboard.domain.Actor;
import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.StreamType;
import dev.workboard.log.Entry;
import dev.workboard.log.Envelope;
import dev.workboard.log.Streams;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An event as clients see it.
 *
 * @param changes on the last event of a write, if asked for: what the write did to the card
 */
public record EventView(
        long position,
        long at,
        String type,
        StreamView stream,
        Actor actor,
        DomainEvent data,
        @Nullable List<Changes.Change> changes) {
    public record StreamView(String type, String id) {
        static StreamView of(String stream) {
            StreamType<?, ?> type = Streams.typeOf(stream);
            return new StreamView(type.name(), type.idOf(stream));
        }
    }

    static EventView of(Entry entry, @Nullable List<Changes.Change> changes) {
        Envelope row = entry.envelope();
        return new EventView(
                row.position(), row.at(), row.type(), StreamView.of(row.stream()), row.actor(), entry.event(), changes);
    }
}
