package dev.workboard.command.dashboard;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.session.SessionTarget;
import dev.workboard.domain.dashboard.Dashboard;
import dev.workboard.domain.dashboard.DashboardEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Takes the steps in order, each on the result of the one before, and stores all of them or none. */
public record ArrangeDashboard(SessionTarget target, List<LayoutStep> steps) implements Command<Dashboard> {
    @Override
    public Dashboard run(Call call) {
        Dashboard dashboard = Dashboards.of(call, target);
        List<DashboardEvent> events = new ArrayList<>();
        for (LayoutStep step : steps) {
            Optional<DashboardEvent> event = step.on(dashboard);
            event.ifPresent(events::add);
            dashboard = event.map(dashboard::after).orElse(dashboard);
        }
        return steps.isEmpty() ? dashboard : Dashboards.write(call, target, events);
    }
}
