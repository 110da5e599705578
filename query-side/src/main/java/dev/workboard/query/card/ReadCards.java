package dev.workboard.query.card;

import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Those of these cards that exist, by id. */
public record ReadCards(Set<CardId> ids) implements Query<Map<CardId, Card>> {
    @Override
    public Map<CardId, Card> run(Lookup views) {
        return ids.stream()
                .flatMap(id -> views.findCard(id).stream())
                .collect(Collectors.toMap(Card::id, card -> card));
    }
}
