package dev.workboard.log;

import dev.workboard.domain.Actor;
import dev.workboard.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Reads the log's tables through one connection. */
public final class LogTables {
    static final String ENVELOPE =
            "position, stream, sequence, at, ends, type, version, actor_type, actor_id, actor_key";
    private static final String SELECT = "SELECT " + ENVELOPE + ", payload FROM events ";
    private static final List<Ends> ENDS = List.of(Ends.values());

    private final Sql sql;

    public LogTables(Sql sql) {
        this.sql = sql;
    }

    public SessionTable sessions() {
        return new SessionTable(sql);
    }

    public KeyTable keys() {
        return new KeyTable(sql);
    }

    public Checkpoint head() {
        return checkpointAt(Long.MAX_VALUE);
    }

    /** The checkpoint at this position, or at the head if the log is shorter. */
    public Checkpoint checkpointAt(long position) {
        return sql.first(
                        "SELECT position, hash FROM events WHERE position <= ? ORDER BY position DESC LIMIT 1",
                        row -> new Checkpoint(row.getLong(1), HexFormat.of().formatHex(row.getBytes(2))),
                        position)
                .orElse(Checkpoint.START);
    }

    /** The position at which the call that holds this position ends, or the head if the log is shorter. */
    public long callEnd(long position) {
        return sql.first(
                        "SELECT position FROM events WHERE position >= ? AND ends = 2 ORDER BY position LIMIT 1",
                        row -> row.getLong(1),
                        position)
                .orElseGet(() -> head().position());
    }

    /** The whole calls that follow a position: about {@code events} events, or all that there are. */
    public List<Write> writesAfter(long position, int events) {
        long end = callEnd(position + events);
        List<Entry> entries = sql.list(
                SELECT + "WHERE position > ? AND position <= ? ORDER BY position", LogTables::entry, position, end);
        for (int i = 0; i < entries.size(); i++) {
            if (entries.get(i).envelope().position() != position + i + 1) {
                throw new UnreadableEvent(position + i + 1, "it is missing.", null);
            }
        }
        return Write.of(entries);
    }

    public List<Entry> stream(String stream, long firstSequence) {
        return sql.list(
                SELECT + "WHERE stream = ? AND sequence >= ? ORDER BY sequence",
                LogTables::entry,
                stream,
                firstSequence);
    }

    public Optional<Entry> first(String stream) {
        return sql.first(SELECT + "WHERE stream = ? AND sequence = 0", LogTables::entry, stream);
    }

    public List<String> streamsWrittenAfter(long position) {
        return sql.list("SELECT stream FROM events WHERE position > ?", row -> row.getString(1), position);
    }

    public Optional<byte[]> blob(String sha256) {
        return sql.first("SELECT content FROM blobs WHERE sha256 = ?", row -> row.getBytes(1), sha256);
    }

    static Envelope envelope(ResultSet row) throws SQLException {
        Actor actor = new Actor(
                Actor.Type.valueOf(row.getString(8).toUpperCase(Locale.ROOT)), row.getString(9), row.getString(10));
        return new Envelope(
                row.getLong(1),
                row.getString(2),
                row.getLong(3),
                row.getLong(4),
                ENDS.get(row.getInt(5)),
                row.getString(6),
                row.getInt(7),
                actor);
    }

    private static Entry entry(ResultSet row) throws SQLException {
        Envelope envelope = envelope(row);
        return new Entry(
                envelope, EventTypes.read(envelope.position(), envelope.type(), envelope.version(), row.getBytes(11)));
    }
}
