package dev.workboard.command.dashboard;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Call;
import dev.workboard.command.session.SessionFacts;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.dashboard.Dashboard;
import dev.workboard.domain.dashboard.DashboardEvent;
import java.util.List;

/**
 * The session whose dashboard or inbox a command works on.
 *
 * @param registers whether an unknown session is registered, as it is for an agent's tools, or refused
 */
public record Seat(String sessionKey, boolean registers) {
    public void require(Call call) {
        if (call.sessions().find(sessionKey).isEmpty()) {
            if (!registers) {
                throw new Refusal(
                        Refusal.Reason.NOT_FOUND,
                        "There is no session " + sessionKey + ". Create it first, with sessions.create.");
            }
            SessionFacts.labelled(sessionKey, null).store(call);
        }
    }

    Dashboard dashboard(Call call) {
        return Dashboard.orEmpty(sessionKey, call.find(Dashboard.STREAM, sessionKey));
    }

    Dashboard write(Call call, List<DashboardEvent> events) {
        require(call);
        return events.isEmpty() ? dashboard(call) : requireNonNull(call.write(Dashboard.STREAM, sessionKey, events));
    }
}
