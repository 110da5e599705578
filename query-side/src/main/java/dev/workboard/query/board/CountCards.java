package dev.workboard.query.board;

import dev.workboard.query.Lookup;
import dev.workboard.query.Query;

/** Counts the cards of all boards. */
public record CountCards() implements Query<Tally> {
    @Override
    public Tally run(Lookup views) {
        return Tally.of(views, null);
    }
}
