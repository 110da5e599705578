package dev.workboard.command.dashboard;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.session.SessionTarget;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import dev.workboard.domain.dashboard.Dashboard;
import dev.workboard.domain.dashboard.DashboardEvent;
import dev.workboard.domain.dashboard.Widget;
import java.util.List;

/** Makes a rejected widget await a decision again. */
public record WithdrawRejection(SessionTarget target, String name) implements Command<Dashboard> {
    @Override
    public Dashboard run(Call call) {
        Widget widget = Dashboards.of(call, target).widget(name);
        if (widget.grant() != Widget.Grant.REJECTED) {
            throw new Refusal(
                    Refusal.Reason.NOT_REJECTED,
                    "The widget " + name + " is not rejected: its grant is " + Text.word(widget.grant()) + ".");
        }
        return Dashboards.write(
                call, target, List.of(new DashboardEvent.WidgetRejectionWithdrawn(name, widget.revision())));
    }
}
