package dev.workboard.command;

import static java.util.Objects.requireNonNull;

import dev.workboard.domain.Actor;
import java.util.Map;
import org.axonframework.eventhandling.EventMessage;

/** What Axon carries beside each event, for its row. */
record Stamp(Actor actor, long at, boolean endsWrite) {
    static final String KEY = "stamp";

    static Stamp of(EventMessage<?> message) {
        return (Stamp) requireNonNull(message.getMetaData().get(KEY));
    }

    Map<String, Stamp> asMetaData() {
        return Map.of(KEY, this);
    }
}
