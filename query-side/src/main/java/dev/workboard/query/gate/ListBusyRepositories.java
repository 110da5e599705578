package dev.workboard.query.gate;

import dev.workboard.domain.Text;
import dev.workboard.domain.card.CardChange;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.List;

/** Lists the repositories that have changes in one state. */
public record ListBusyRepositories(CardChange.State state) implements Query<List<String>> {
    @Override
    public List<String> run(Lookup views) {
        return views.sql()
                .list(
                        "SELECT DISTINCT repository FROM changes WHERE state = ? AND repository IS NOT NULL",
                        row -> row.getString(1),
                        Text.word(state));
    }
}
