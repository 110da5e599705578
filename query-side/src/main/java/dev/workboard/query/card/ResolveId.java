package dev.workboard.query.card;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.CardId;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.List;

/** The one id, of a card that exists or once did, that is or starts with some text. */
public record ResolveId(String prefix) implements Query<CardId> {
    @Override
    public CardId run(Lookup views) {
        return among(views, "SELECT DISTINCT card FROM card_boards WHERE card >= ? ORDER BY card LIMIT 2", prefix);
    }

    static CardId among(Lookup views, String firstTwoFrom, String prefix) {
        List<String> ids = views.sql().list(firstTwoFrom, row -> row.getString(1), prefix).stream()
                .filter(id -> id.startsWith(prefix))
                .toList();
        if (ids.isEmpty()) {
            throw Refusal.notFound(Refusal.Reason.CARD_NOT_FOUND, "card", prefix);
        }
        if (ids.size() > 1 && !ids.get(0).equals(prefix)) {
            throw new Refusal(
                    Refusal.Reason.AMBIGUOUS_ID,
                    "More than one card's id starts with " + prefix + ". Give more of it.");
        }
        return new CardId(ids.get(0));
    }
}
