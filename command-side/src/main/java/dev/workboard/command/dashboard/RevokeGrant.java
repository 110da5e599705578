package dev.workboard.command.dashboard;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.session.SessionTarget;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.dashboard.Dashboard;
import dev.workboard.domain.dashboard.DashboardEvent;
import dev.workboard.domain.dashboard.Widget;
import java.util.List;

/** Takes back what a widget was allowed. Its tickets reach nothing from then on. */
public record RevokeGrant(SessionTarget target, String name) implements Command<Dashboard> {
    @Override
    public Dashboard run(Call call) {
        Widget widget = Dashboards.of(call, target).widget(name);
        if (widget.grant() != Widget.Grant.GRANTED) {
            throw new Refusal(Refusal.Reason.NOT_GRANTED, "The widget " + name + " has no grant to revoke.");
        }
        return Dashboards.write(call, target, List.of(new DashboardEvent.WidgetGrantRevoked(name, widget.revision())));
    }
}
