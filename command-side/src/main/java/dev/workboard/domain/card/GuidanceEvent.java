package dev.workboard.domain.card;

import dev.workboard.domain.Retained;

/** How people and a board's policy direct the work on a card. */
public sealed interface GuidanceEvent extends CardEvent {
    /** A comment of the same write is a person's message to the worker, who must have it before it finishes. */
    record WorkerSteered(@Retained String commentId) implements GuidanceEvent {}

    /** The worker has been shown the messages. */
    record SteeringRead() implements GuidanceEvent {}

    /** The board's policy has taken the card from one agent, and the same write assigns it to the next. */
    record CardEscalated(@Retained String from, @Retained String to) implements GuidanceEvent {}

    /** The card is made to undo what another has landed. */
    record RevertRequested(CardId of, @Retained String commit) implements GuidanceEvent {}
}
