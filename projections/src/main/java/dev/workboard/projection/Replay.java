package dev.workboard.projection;

import dev.workboard.log.Damage;
import dev.workboard.log.EventLog;
import dev.workboard.log.Write;
import dev.workboard.sql.Sql;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Builds a views file afresh on the caller's thread, with the projectors that the server uses. */
public final class Replay implements AutoCloseable {
    /** What each table holds, in an order that does not depend on how the events were batched. */
    public static final Map<String, String> CONTENTS = new TreeMap<>(Map.ofEntries(
            all("progress", "position"),
            all("cards", "id"),
            all("card_states", "id"),
            all("card_counts", "1, 2, 3, 4"),
            all("card_labels", "card, label"),
            all("card_boards", "card, position"),
            all("departures", "position"),
            all("attachments", "id"),
            all("notifications", "card, id"),
            all("earlier_comments", "card, id"),
            all("boards", "id"),
            all("dashboards", "id"),
            all("subscriptions", "id"),
            all("flow", "1, 2, 3"),
            all("finishes", "card"),
            all("deleted_cards", "id"),
            all("actors", "id"),
            all("changes", "card"),
            all("turns", "card"),
            all("landings", "position"),
            all("merged_commits", "hash"),
            all("forge_cards", "card"),
            all("waiting", "card"),
            all("results", "card, agent"),
            all("flaky_checks", "position"),
            all("orphaned_branches", "repository, branch"),
            all("ledgers", "id"),
            all("usage", "position"),
            all("agents", "id"),
            all("schedules", "id"),
            all("repositories", "id"),
            all("questions", "card"),
            all("follow_ups", "card"),
            all("outcomes", "outcome"),
            Map.entry("search_parts", "SELECT card, part, words FROM search_parts ORDER BY card, part")));

    private static final int BATCH_EVENTS = 10_000;

    private final EventLog log;
    private final Sql sql;
    private final Projectors projectors;
    private long position;

    public Replay(Path file, EventLog log, BatchListener listener) {
        this.log = log;
        ViewsFile.delete(file);
        sql = ViewsFile.prepare(file, log).connect();
        sql.script("PRAGMA cache_size = -65536; PRAGMA wal_autocheckpoint = 16384");
        projectors = new Projectors(sql, log, listener);
    }

    private static Map.Entry<String, String> all(String table, String order) {
        return Map.entry(table, "SELECT * FROM " + table + " ORDER BY " + order);
    }

    /** The position must end a call. */
    public void advanceTo(long target) {
        while (position < target) {
            List<Write> writes =
                    log.read(tables -> tables.writesAfter(position, (int) Math.min(BATCH_EVENTS, target - position)));
            if (writes.isEmpty()) {
                throw new Damage(position + 1, "is missing, or begins a call that has no end.");
            }
            projectors.startTransaction();
            writes.forEach(projectors::project);
            projectors.commit();
            position = writes.get(writes.size() - 1).callEnd();
        }
    }

    public Sql views() {
        return sql;
    }

    @Override
    public void close() {
        sql.close();
    }
}
