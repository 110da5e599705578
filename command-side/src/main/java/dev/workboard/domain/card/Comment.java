package dev.workboard.domain.card;

import dev.workboard.domain.FreeText;
import dev.workboard.domain.Retained;

/** A remark on a card. Its author is the actor of the event that added it. */
public record Comment(@Retained String id, @FreeText String body, long createdAt) {
    /** A comment as an event holds it: the time is the event's. */
    public record Remark(@Retained String id, @FreeText String body) {}
}
