package dev.workboard.query.card;

import dev.workboard.domain.card.Card;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;

/** The context for the worker of a card that the caller already holds, as a command returned it. */
public record ReadWorkerContext(Card card) implements Query<String> {
    @Override
    public String run(Lookup views) {
        return WorkerContext.of(card, views);
    }
}
