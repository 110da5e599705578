package dev.workboard.domain.card;

/** How a card that a worker made descends from a person's. */
public sealed interface LineageEvent extends CardEvent {
    /** A worker made this card. It {@code waits} for a person if its line has grown too long or too wide. */
    record FollowUpMade(CardId root, int generation, boolean waits) implements LineageEvent {}

    /** One more card descends from this one. */
    record FollowUpCounted() implements LineageEvent {}
}
