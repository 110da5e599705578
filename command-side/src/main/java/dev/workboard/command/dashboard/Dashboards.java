package dev.workboard.command.dashboard;

import dev.workboard.command.Call;
import dev.workboard.command.session.SessionTarget;
import dev.workboard.domain.dashboard.Dashboard;
import dev.workboard.domain.dashboard.DashboardEvent;
import java.util.List;
import java.util.Objects;

/** Loads and writes a session's dashboard, which counts as empty until its first event. */
final class Dashboards {
    private Dashboards() {}

    static Dashboard of(Call call, SessionTarget session) {
        return Dashboard.orEmpty(session.sessionKey(), call.find(Dashboard.STREAM, session.sessionKey()));
    }

    static Dashboard write(Call call, SessionTarget session, List<DashboardEvent> events) {
        session.require(call);
        return events.isEmpty()
                ? of(call, session)
                : Objects.requireNonNull(call.write(Dashboard.STREAM, session.sessionKey(), events));
    }
}
