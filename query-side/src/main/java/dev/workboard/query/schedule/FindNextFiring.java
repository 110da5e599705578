package dev.workboard.query.schedule;

import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.Optional;

/** Finds the time at which the next schedule is due. */
public record FindNextFiring() implements Query<Optional<Long>> {
    @Override
    public Optional<Long> run(Lookup views) {
        return views.sql()
                .first(
                        "SELECT " + FindDueSchedules.NEXT_AT
                                + " AS due FROM schedules WHERE due IS NOT NULL ORDER BY due LIMIT 1",
                        row -> row.getLong(1));
    }
}
