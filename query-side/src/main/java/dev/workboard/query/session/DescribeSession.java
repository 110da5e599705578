package dev.workboard.query.session;

import dev.workboard.domain.session.Session;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import dev.workboard.table.SideTables;
import java.util.Optional;

/** One session, unless it is unknown or of a kind that is not listed. */
public record DescribeSession(String key) implements Query<Optional<Session>> {
    @Override
    public Optional<Session> run(Lookup views) {
        return SideTables.read(views.log(), tables -> tables.sessions().find(key))
                .filter(Session::listed);
    }
}
