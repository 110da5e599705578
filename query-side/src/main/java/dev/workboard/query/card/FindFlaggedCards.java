package dev.workboard.query.card;

import dev.workboard.domain.card.CardId;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.List;

/** The cards that have a finding now, or a stored one. */
public record FindFlaggedCards() implements Query<List<CardId>> {
    @Override
    public List<CardId> run(Lookup views) {
        return Diagnose.candidates(views);
    }
}
