package dev.workboard.domain.card;

/** A remark on a card. Its author is the actor of the event that added it. */
public record Comment(String id, String body, long createdAt) {
    /** A comment as an event holds it: the time is the event's. */
    public record Remark(String id, String body) {}
}
