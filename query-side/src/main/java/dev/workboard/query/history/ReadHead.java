package dev.workboard.query.history;

import dev.workboard.log.Checkpoint;
import dev.workboard.log.LogTables;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;

/** The position and hash of the log's latest event. */
public record ReadHead() implements Query<Checkpoint> {
    @Override
    public Checkpoint run(Lookup views) {
        return views.log().read(LogTables::head);
    }
}
