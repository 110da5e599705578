package dev.workboard.query.history;

import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.List;

/** The ids of those who have written to the log, in alphabetical order. Of very many, it gives the latest. */
public record ListActors() implements Query<ListActors.Actors> {
    private static final int MOST = 1000;

    public record Actors(List<String> actors, boolean hasMore) {}

    @Override
    public Actors run(Lookup views) {
        List<String> latest = views.sql()
                .list("SELECT id FROM actors ORDER BY position DESC LIMIT ?", row -> row.getString(1), MOST + 1);
        return new Actors(latest.stream().limit(MOST).sorted().toList(), latest.size() > MOST);
    }
}
