package dev.workboard.query.gate;

import dev.workboard.domain.card.CardId;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.Optional;

/** Finds the landing that a commit is, or that brought it, by the start of its hash. */
public record FindLanded(String commit) implements Query<Optional<FindLanded.Landed>> {
    public record Landed(CardId card, String commit) {}

    @Override
    public Optional<Landed> run(Lookup views) {
        String end = commit + Character.MAX_VALUE;
        return views.sql()
                .first(
                        """
                        SELECT card, hash FROM landings
                        WHERE (hash >= ? AND hash < ?) OR card IN (SELECT card FROM merged_commits WHERE hash >= ? AND hash < ?)
                        ORDER BY position DESC LIMIT 1""",
                        row -> new Landed(new CardId(row.getString(1)), row.getString(2)),
                        commit,
                        end,
                        commit,
                        end);
    }
}
