package dev.workboard.query.gate;

import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.List;

/** Lists the repositories for which changes wait to land. */
public record ListQueues() implements Query<List<String>> {
    @Override
    public List<String> run(Lookup views) {
        return views.sql()
                .list("SELECT DISTINCT repository FROM changes WHERE state = 'landing'", row -> row.getString(1));
    }
}
