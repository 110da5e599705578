package dev.workboard.domain.card;

import dev.workboard.domain.Retained;

/** What happens to a card's acceptance tests before work on it begins. */
public sealed interface AcceptanceEvent extends CardEvent {
    record AcceptanceSet(Acceptance acceptance) implements AcceptanceEvent {}

    /** The checks were run with the acceptance tests on the branch's tip, with no change. */
    record AcceptanceTried(@Retained String tip, boolean passed) implements AcceptanceEvent {}
}
