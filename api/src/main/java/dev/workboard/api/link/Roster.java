package dev.workboard.api.link;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The latest row of each session that the Gateway shows. Only the link's thread uses it. */
final class Roster {
    private final Map<String, Row> rows = new HashMap<>();
    private long version;

    /** False for a row that is older than the one we have, as that of a list can be. */
    boolean accept(Row row) {
        Row known = rows.get(row.key());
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

    /** It rises with each change. */
    long version() {
        return version;
    }

    /** The most recently active first. */
    List<Row> unarchived() {
        return rows.values().stream()
                .filter(row -> !row.archived())
                .sorted(Comparator.comparingLong(Row::activeAt).reversed().thenComparing(Row::key))
                .toList();
    }
}
