package dev.workboard.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.Json;
import dev.workboard.sql.Sql;
import java.util.List;
import java.util.Optional;
import tools.jackson.core.JacksonException;

/** The latest stored state of long streams. They only save time: the events give the same state. */
public final class Snapshots {
    /** Raise this when the shape of a state changes: snapshots of another format are ignored. */
    private static final int FORMAT = 7;

    public record Snapshot(long sequence, Object state) {}

    private final Sql sql;

    public Snapshots(Sql sql) {
        this.sql = sql;
    }

    /** Finds the stream's snapshot. A damaged one counts as missing. */
    public Optional<Snapshot> find(String stream) {
        try {
            return sql.first(
                    "SELECT sequence, state FROM snapshots WHERE stream = ? AND format = ?",
                    row -> new Snapshot(
                            row.getLong(1),
                            Json.MAPPER.readValue(
                                    row.getBytes(2), Streams.typeOf(stream).state())),
                    stream,
                    FORMAT);
        } catch (JacksonException damaged) {
            return Optional.empty();
        }
    }

    public List<String> streams() {
        return sql.list("SELECT stream FROM snapshots", row -> row.getString(1));
    }

    public void put(String stream, long sequence, Object state) {
        sql.update("""
                INSERT INTO snapshots (stream, sequence, format, state) VALUES (?, ?, ?, ?)
                ON CONFLICT (stream) DO UPDATE SET sequence = excluded.sequence, format = excluded.format, state = excluded.state""", stream, sequence, FORMAT, new String(Json.MAPPER.writeValueAsBytes(state), UTF_8));
    }

    public void delete(String stream) {
        sql.update("DELETE FROM snapshots WHERE stream = ?", stream);
    }
}
