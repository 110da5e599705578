package dev.workboard.query.dashboard;

import dev.workboard.domain.Values;
import dev.workboard.domain.dashboard.Dashboard;
import dev.workboard.domain.dashboard.Widget;
import dev.workboard.domain.session.Session;
import dev.workboard.projection.StateTable;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import dev.workboard.query.session.DescribeSession;
import dev.workboard.table.SideTables;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The listed sessions that have widgets, on their dashboards or only in their conversations. */
public record ListDashboards() implements Query<List<ListDashboards.Listed>> {
    public record Listed(String sessionKey, @Nullable String label, int widgets, long pending) {
        static Listed of(Session session, Dashboard dashboard) {
            return new Listed(
                    session.key(),
                    Values.or(session.label(), session.derivedTitle()),
                    dashboard.widgets().size(),
                    dashboard.widgets().stream()
                            .filter(widget -> widget.grant() == Widget.Grant.PENDING)
                            .count());
        }
    }

    @Override
    public List<ListDashboards.Listed> run(Lookup views) {
        List<Listed> listed = new ArrayList<>();
        Set<String> inConversationOnly = new LinkedHashSet<>(
                SideTables.read(views.log(), tables -> tables.conversations().sessionsWithCanvases()));
        Consumer<Dashboard> list = dashboard -> new DescribeSession(dashboard.sessionKey())
                .run(views)
                .ifPresent(session -> listed.add(Listed.of(session, dashboard)));
        StateTable.DASHBOARDS.each(views.sql(), dashboard -> {
            if (!dashboard.widgets().isEmpty()) {
                inConversationOnly.remove(dashboard.sessionKey());
                list.accept(dashboard);
            }
        });
        inConversationOnly.forEach(key -> list.accept(Dashboard.orEmpty(key, null)));
        return listed;
    }
}
