package dev.workboard.command.dashboard;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.session.SessionTarget;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import dev.workboard.domain.dashboard.Content;
import dev.workboard.domain.dashboard.Dashboard;
import dev.workboard.domain.dashboard.DashboardEvent;
import dev.workboard.domain.dashboard.Widget;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An operator's answer to what a pending widget asks for. With a revision or instance, it is only for the widget that they saw. */
public record DecideGrant(
        SessionTarget target,
        String name,
        boolean granted,
        @Nullable Long revision,
        @Nullable String instanceId) implements Command<Dashboard> {
    @Override
    public Dashboard run(Call call) {
        Widget widget = Dashboards.of(call, target).widget(name);
        if ((revision != null && revision != widget.revision())
                || (instanceId != null && !instanceId.equals(widget.instanceId()))) {
            throw new Refusal(
                    Refusal.Reason.WIDGET_CHANGED,
                    "The widget " + name + " has changed since you saw it. Look at what it asks for now.");
        }
        if (widget.grant() != Widget.Grant.PENDING) {
            throw new Refusal(
                    Refusal.Reason.GRANT_NOT_PENDING,
                    "The widget " + name + " awaits no decision: its grant is " + Text.word(widget.grant()) + ".");
        }
        Content content = widget.content();
        return Dashboards.write(
                call,
                target,
                List.of(
                        granted
                                ? new DashboardEvent.WidgetGranted(
                                        name, widget.revision(), content.sha256(), content.app(), widget.declared())
                                : new DashboardEvent.WidgetRejected(
                                        name, widget.revision(), content.sha256(), content.app(), widget.declared())));
    }
}
