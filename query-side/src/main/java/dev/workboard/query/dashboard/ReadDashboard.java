package dev.workboard.query.dashboard;

import dev.workboard.domain.dashboard.Dashboard;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;

/** A session's dashboard, which is empty if the session has none. */
public record ReadDashboard(String sessionKey) implements Query<Dashboard> {
    @Override
    public Dashboard run(Lookup views) {
        return views.dashboard(sessionKey);
    }
}
