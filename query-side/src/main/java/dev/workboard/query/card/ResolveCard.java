package dev.workboard.query.card;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.List;

/** The one card whose id is, or starts with, some text. */
public record ResolveCard(String prefix) implements Query<Card> {
    @Override
    public Card run(Lookup views) {
        List<String> ids = views
                .sql()
                .list("SELECT id FROM cards WHERE id >= ? ORDER BY id LIMIT 2", row -> row.getString(1), prefix)
                .stream()
                .filter(id -> id.startsWith(prefix))
                .toList();
        if (ids.isEmpty()) {
            throw Refusal.notFound("card", prefix);
        }
        if (ids.size() > 1 && !ids.get(0).equals(prefix)) {
            throw Refusal.invalid("More than one card's id starts with " + prefix + ". Give more of it.");
        }
        return views.card(new CardId(ids.get(0)));
    }
}
