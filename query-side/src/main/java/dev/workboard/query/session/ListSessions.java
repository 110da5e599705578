package dev.workboard.query.session;

import dev.workboard.domain.session.Session;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import dev.workboard.table.SideTables;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sessions of one agent or of all, the most recently active first. */
public record ListSessions(@Nullable String agentId, int limit) implements Query<List<Session>> {
    @Override
    public List<Session> run(Lookup views) {
        return SideTables.read(views.log(), tables -> tables.sessions().latest(agentId, limit));
    }
}
