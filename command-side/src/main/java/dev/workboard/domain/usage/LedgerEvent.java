package dev.workboard.domain.usage;

import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.card.CardId;

/** What a board's day is charged with. */
public sealed interface LedgerEvent extends DomainEvent permits UsageRecorded, LedgerEvent.RunCounted {
    /** A run is started for this card. Runs are counted only while the board limits them. */
    record RunCounted(CardId cardId) implements LedgerEvent {}
}
