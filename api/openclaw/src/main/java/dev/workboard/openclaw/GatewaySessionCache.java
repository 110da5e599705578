package dev.workboard.openclaw;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The latest row of each session that the Gateway shows. Only the link's thread uses it. */
final class GatewaySessionCache {
    private final Map<String, GatewaySession> rows = new HashMap<>();
    private long version;

    /**
     * Stores a row, or forgets the session if it is private. Returns false and does nothing if the row is older than
     * the stored one, as a row from a list can be.
     */
    boolean accept(GatewaySession row) {
        GatewaySession known = rows.get(row.key());
        if (known != null && known.snapshotAt() > row.snapshotAt()) {
            return false;
        }
        if (row.hidden()) {
            rows.remove(row.key());
        } else {
            rows.put(row.key(), row);
        }
        version++;
        return true;
    }

    void remove(String key) {
        rows.remove(key);
        version++;
    }

    void clear() {
        rows.clear();
        version++;
    }

    boolean has(String key) {
        return rows.containsKey(key);
    }

    /** Returns a counter that rises with each change, so that a task can tell whether to look again. */
    long version() {
        return version;
    }

    /** Returns the sessions that are not archived, the most recently active first. */
    List<GatewaySession> unarchived() {
        return rows.values().stream()
                .filter(row -> !row.archived())
                .sorted(Comparator.comparingLong(GatewaySession::activeAt)
                        .reversed()
                        .thenComparing(GatewaySession::key))
                .toList();
    }
}
