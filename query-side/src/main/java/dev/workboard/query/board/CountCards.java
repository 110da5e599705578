package dev.workboard.query.board;

import dev.workboard.query.Lookup;
import dev.workboard.query.Query;

/** Counts the cards of all boards. */
public record CountCards() implements Query<CardCounts> {
    @Override
    public CardCounts run(Lookup views) {
        return CardCounts.of(views, null);
    }
}
