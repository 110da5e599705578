package dev.workboard.query.usage;

import dev.workboard.domain.Text;
import dev.workboard.domain.card.Outcome;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;

/** Counts the runs that have ever ended with an outcome. */
public record CountRuns(Outcome outcome) implements Query<Long> {
    @Override
    public Long run(Lookup views) {
        return views.sql().number("SELECT sum(runs) FROM outcomes WHERE outcome = ?", Text.word(outcome));
    }
}
