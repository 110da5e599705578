package dev.workboard.query.history;

import dev.workboard.domain.Actor;
import dev.workboard.domain.StreamType;
import dev.workboard.log.Envelope;
import dev.workboard.log.Streams;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An event as clients see it.
 *
 * @param storedType the type in the log, if the event is published under another
 * @param changes on the last event of a write, if asked for: what the write did to the card
 */
public record EventView(
        long position,
        long at,
        String type,
        @Nullable String storedType,
        StreamView stream,
        Actor actor,
        Object data,
        @Nullable List<Changes.FieldChange> changes) {
    public record StreamView(String type, String id) {
        static StreamView of(String stream) {
            StreamType<?, ?> type = Streams.typeOf(stream);
            return new StreamView(type.name(), type.idOf(stream));
        }
    }

    static EventView of(Envelope row, String type, @Nullable String storedType, Object data) {
        return new EventView(
                row.position(), row.at(), type, storedType, StreamView.of(row.stream()), row.actor(), data, null);
    }

    EventView with(@Nullable List<Changes.FieldChange> writeChanges) {
        return new EventView(position, at, type, storedType, stream, actor, data, writeChanges);
    }
}
