package dev.workboard.query.card;

import dev.workboard.domain.card.Card;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;

/** The one card whose id is, or starts with, some text. */
public record ResolveCard(String prefix) implements Query<Card> {
    @Override
    public Card run(Lookup views) {
        return views.card(ResolveId.among(views, "SELECT id FROM cards WHERE id >= ? ORDER BY id LIMIT 2", prefix));
    }
}
