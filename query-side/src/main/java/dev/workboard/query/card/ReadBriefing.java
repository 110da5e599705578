package dev.workboard.query.card;

import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;

/** A card, with the context that its worker is given. */
public record ReadBriefing(CardId id) implements Query<ReadBriefing.Briefing> {
    public record Briefing(Card card, String workerContext) {}

    @Override
    public ReadBriefing.Briefing run(Lookup views) {
        Card card = views.card(id);
        return new Briefing(card, WorkerContext.of(card, views));
    }
}
