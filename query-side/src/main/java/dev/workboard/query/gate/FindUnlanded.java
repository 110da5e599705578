package dev.workboard.query.gate;

import dev.workboard.domain.Json;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.List;

/** Returns those of some commits that no card has landed as, and no card's pull request has brought. */
public record FindUnlanded(List<String> commits) implements Query<List<String>> {
    @Override
    public List<String> run(Lookup views) {
        return views.sql()
                .list(
                        "SELECT value FROM json_each(?) WHERE value NOT IN (SELECT hash FROM landings) AND value NOT IN (SELECT hash FROM merged_commits) ORDER BY key",
                        row -> row.getString(1),
                        Json.MAPPER.writeValueAsString(commits));
    }
}
