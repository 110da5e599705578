package dev.workboard.domain.usage;

import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.card.CardId;

/** What a board's day is charged with. */
public sealed interface UsageEvent extends DomainEvent permits UsageRecorded, UsageEvent.RunCounted {
    /** A run is started for this card. Runs are counted only while the board limits them. */
    record RunCounted(CardId cardId) implements UsageEvent {}
}
