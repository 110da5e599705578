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
 * @param redaction in a card's history: who erased text of this event, and why
 * @param title in a feed, if asked for: the latest title of the event's card
 */
public record EventView(
        long position,
        long at,
        String type,
        @Nullable String storedType,
        StreamView stream,
        Actor actor,
        Object data,
        @Nullable List<Changes.FieldChange> changes,
        @Nullable Redaction redaction,
        @Nullable String title) {
    public record Redaction(long position, long at, Actor actor, String reason) {}

    public record StreamView(String type, String id) {
        static StreamView of(String stream) {
            StreamType<?, ?> type = Streams.typeOf(stream);
            return new StreamView(type.name(), type.idOf(stream));
        }
    }

    static EventView of(Envelope row, String type, @Nullable String storedType, Object data) {
        return new EventView(
                row.position(),
                row.at(),
                type,
                storedType,
                StreamView.of(row.stream()),
                row.actor(),
                data,
                null,
                null,
                null);
    }

    EventView with(@Nullable List<Changes.FieldChange> writeChanges) {
        return new EventView(position, at, type, storedType, stream, actor, data, writeChanges, redaction, title);
    }

    EventView redactedBy(@Nullable Redaction erasure) {
        return new EventView(position, at, type, storedType, stream, actor, data, changes, erasure, title);
    }

    EventView titled(@Nullable String cardTitle) {
        return new EventView(position, at, type, storedType, stream, actor, data, changes, redaction, cardTitle);
    }
}
