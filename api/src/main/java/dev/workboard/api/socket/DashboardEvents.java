package dev.workboard.api.socket;

import dev.workboard.api.Workboard;
import dev.workboard.domain.dashboard.Dashboard;
import dev.workboard.domain.dashboard.DashboardEvent;
import dev.workboard.log.Write;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Announces each write that has changed a dashboard. */
final class DashboardEvents {
    private record Changed(
            String sessionKey, long revision, @Nullable String widget) {}

    private DashboardEvents() {}

    /** To be called while the views show exactly these writes, as each one's revision is counted back from the latest. */
    static void announce(Workboard workboard, List<Write> writes, Announcer announcer) {
        writes.stream()
                .filter(write -> Dashboard.STREAM.owns(write.stream())
                        && Dashboard.revises(write.events().get(0)))
                .collect(Collectors.groupingBy(write -> Dashboard.STREAM.idOf(write.stream())))
                .forEach((key, changes) -> {
                    long revision = workboard
                                    .queries()
                                    .askAsIs(views -> views.dashboard(key))
                                    .revision()
                            - changes.size();
                    for (Write write : changes) {
                        String widget =
                                write.events().get(write.events().size() - 1) instanceof DashboardEvent.WidgetPut put
                                        ? put.widget().id()
                                        : null;
                        announcer.announceHere(
                                Announcer.BOARD_CHANGED, new Changed(key, Math.max(0, ++revision), widget));
                    }
                });
    }
}
