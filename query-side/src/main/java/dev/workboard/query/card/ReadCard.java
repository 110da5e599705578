package dev.workboard.query.card;

import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;

/** One card. An unknown id is refused. */
public record ReadCard(CardId id) implements Query<Card> {
    @Override
    public Card run(Lookup views) {
        return views.card(id);
    }
}
