package dev.workboard.command;

import static java.util.Objects.requireNonNull;

import dev.workboard.domain.Actor;
import java.util.Map;
import org.axonframework.eventhandling.EventMessage;

/** The values that travel with an event as Axon metadata, until they are written to its row. */
record EventMetadata(Actor actor, long at, boolean endsWrite) {
    static final String KEY = "stamp";

    static EventMetadata of(EventMessage<?> message) {
        return (EventMetadata) requireNonNull(message.getMetaData().get(KEY));
    }

    Map<String, EventMetadata> asMetaData() {
        return Map.of(KEY, this);
    }
}
