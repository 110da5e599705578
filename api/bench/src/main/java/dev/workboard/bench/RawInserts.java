package dev.workboard.bench;

import dev.workboard.sql.Database;
import dev.workboard.sql.Sql;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** Measures the database's own limit: one thread durably inserts rows of a heartbeat's size into a bare table. */
final class RawInserts {
    private static final byte[] ROW = new byte[300];

    private RawInserts() {}

    static Timings measure(Database database, int perCommit, Duration span) {
        Timings timings = new Timings();
        try (Sql sql = database.connect()) {
            sql.script("BEGIN; CREATE TABLE IF NOT EXISTS raw_inserts (content BYTEA); COMMIT");
            for (long end = System.nanoTime() + span.toNanos(); System.nanoTime() < end; ) {
                long started = System.nanoTime();
                sql.update("BEGIN");
                IntStream.range(0, perCommit).forEach(row -> sql.insertLater("raw_inserts", List.of(List.of(ROW))));
                sql.update("COMMIT");
                IntStream.range(0, perCommit).forEach(row -> timings.endedNow(started));
            }
        }
        return timings;
    }
}
