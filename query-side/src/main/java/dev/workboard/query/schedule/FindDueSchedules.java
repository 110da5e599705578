package dev.workboard.query.schedule;

import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.List;

/** The ids of the schedules whose time has come. */
public record FindDueSchedules() implements Query<List<String>> {
    static final String NEXT_AT = "CAST(state AS TEXT) ->> 'nextAt'";

    @Override
    public List<String> run(Lookup views) {
        return views.sql()
                .list("SELECT id FROM schedules WHERE " + NEXT_AT + " <= ?", row -> row.getString(1), views.now());
    }
}
