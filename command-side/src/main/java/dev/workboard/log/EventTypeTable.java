package dev.workboard.log;

import dev.workboard.sql.Sql;
import dev.workboard.sql.StorageException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Keeps the table {@code event_types}, which names each type and version that the log holds. With it, a program finds out
 * without reading the log that a newer one has written events that it cannot read.
 */
final class EventTypeTable {
    private record Row(String name, int version) {}

    private final Sql sql;
    private Set<Row> committed = Set.of();

    EventTypeTable(Sql sql) {
        this.sql = sql;
    }

    /** Reads the table, and throws a {@link StorageException} if it names anything that this program cannot read. */
    void requireReadable() {
        List<Row> rows = sql.list(
                "SELECT name, version FROM event_types ORDER BY name, version",
                row -> new Row(row.getString(1), row.getInt(2)));
        String unknown = rows.stream()
                .filter(row -> !EventTypes.knows(row.name, row.version))
                .map(row -> row.name + " version " + row.version)
                .collect(Collectors.joining(", "));
        if (!unknown.isEmpty()) {
            throw new StorageException(
                    "The log holds events from a newer Workboard, which this one cannot read: " + unknown
                            + ". Upgrade Workboard.",
                    null);
        }
        committed = Set.copyOf(rows);
    }

    /** Does the same only if the table, which never loses a row, has another size than when it was last read. */
    void requireReadable(int size) {
        if (size != committed.size()) {
            requireReadable();
        }
    }

    /** Adds the type unless it is known to be there. A new row may still be rolled back, so it is not remembered until it is read. */
    void add(EventType type) {
        if (!committed.contains(new Row(type.name(), type.version()))) {
            sql.update(
                    "INSERT INTO event_types (name, version) VALUES (?, ?) ON CONFLICT DO NOTHING",
                    type.name(),
                    type.version());
        }
    }
}
