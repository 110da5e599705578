package dev.workboard.domain.card;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.workboard.domain.Retained;

/** A card's identity: a UUID that the server chose. */
public record CardId(@JsonValue @Retained String value) {
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public CardId {}

    @Override
    public String toString() {
        return value;
    }
}
