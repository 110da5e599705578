package dev.workboard.query.schedule;

import dev.workboard.projection.StateTable;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.List;

/** The schedules, the next one to fire first. Of very many, it gives the first. */
public record ListSchedules() implements Query<ListSchedules.Page> {
    private static final int MOST = 1000;

    public record Page(List<ScheduleView> schedules, boolean hasMore) {}

    @Override
    public Page run(Lookup views) {
        List<String> ids = views.sql()
                .list(
                        "SELECT id FROM schedules ORDER BY " + FindDueSchedules.NEXT_AT + ", id LIMIT ?",
                        row -> row.getString(1),
                        MOST + 1);
        return new Page(
                ids.stream()
                        .limit(MOST)
                        .flatMap(id -> StateTable.SCHEDULES.find(views.sql(), id).stream())
                        .map(ScheduleView::of)
                        .toList(),
                ids.size() > MOST);
    }
}
