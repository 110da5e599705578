package dev.workboard.log;

import dev.workboard.sql.Sql;
import java.util.HexFormat;

/**
 * All that a process must know of the log before it goes on from what it has seen. It is one query, since a writer asks while it holds the
 * lock for which the other nodes wait.
 *
 * @param continues whether the log still has the row that the process saw last
 * @param eventTypes the number of rows in the table {@code event_types}
 */
public record LogEnd(Checkpoint head, boolean continues, int eventTypes) {
    private static final String QUERY = """
            SELECT position, hash, (SELECT hash FROM events WHERE position = ?), (SELECT count(*) FROM event_types)
            FROM events ORDER BY position DESC LIMIT 1""";

    static LogEnd read(Sql sql, Checkpoint seen) {
        boolean sawNothing = seen.equals(Checkpoint.START);
        return sql.first(
                        QUERY,
                        row -> {
                            byte[] hashThere = row.getBytes(3);
                            return new LogEnd(
                                    new Checkpoint(
                                            row.getLong(1), HexFormat.of().formatHex(row.getBytes(2))),
                                    sawNothing
                                            || (hashThere != null
                                                    && HexFormat.of()
                                                            .formatHex(hashThere)
                                                            .equals(seen.hash())),
                                    row.getInt(4));
                        },
                        seen.position())
                .orElse(new LogEnd(Checkpoint.START, sawNothing, 0));
    }
}
