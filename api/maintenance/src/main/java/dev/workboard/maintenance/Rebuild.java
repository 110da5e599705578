package dev.workboard.maintenance;

import dev.workboard.command.guard.Guards;
import dev.workboard.log.LogTables;
import dev.workboard.log.Snapshots;
import dev.workboard.maintenance.progress.ProgressMeter;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.SetupException;
import dev.workboard.projection.StateTable;
import dev.workboard.sql.Sql;

/** Makes the views, the guard tables and the snapshots anew from the log. */
public final class Rebuild {
    private Rebuild() {}

    /**
     * Rebuilds everything and returns the number of events in the log. It fails if another process has the folder open.
     */
    public static long run(DirectStore store, ProgressMeter meter) {
        try (DataFolder.Lock owned = store.folder()
                        .tryOwn()
                        .orElseThrow(() -> new SetupException(
                                "A server or another command is using "
                                        + store.folder().path() + ". Stop it first.",
                                null));
                Sql log = store.log().database().connect();
                FreshReplay replay = new FreshReplay(store.folder().views(), store.log(), meter)) {
            replay.advanceTo(store.log().committed()); // replays most of it before the write lock is taken
            store.log().database().beginWrite(log);
            long head = new LogTables(log).head().position();
            replay.advanceTo(head);
            replay.fill(new Guards(log));
            renewSnapshots(log, replay);
            log.update("COMMIT");
            return head;
        }
    }

    private static void renewSnapshots(Sql log, FreshReplay replay) {
        Snapshots snapshots = new Snapshots(log);
        for (String stream : snapshots.streams()) {
            snapshots.delete(stream);
            StateTable.ALL.stream()
                    .filter(table -> table.type().owns(stream))
                    .flatMap(table -> table.find(replay.views(), table.type().idOf(stream)).stream())
                    .forEach(state -> snapshots.put(stream, new LogTables(log).length(stream) - 1, state));
        }
    }
}
