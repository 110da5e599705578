package dev.workboard.table;

import dev.workboard.sql.Sql;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The writes of the last day that came with a {@code requestId}, with their answers. */
public record RequestTable(Sql sql) {
    private static final long KEPT_MS = Duration.ofHours(24).toMillis();
    private static final int DELETED_AT_ONCE = 1000;

    /** The answer is absent while the request is still under way, and if it could not be kept. */
    @SuppressWarnings("ArrayRecordComponent") // never compared
    public record Request(String id, String fingerprint, byte @Nullable [] answer) {}

    public Optional<Request> find(String id, long now) {
        return sql.first(
                "SELECT fingerprint, answer FROM requests WHERE id = ? AND at > ?",
                row -> new Request(id, row.getString(1), row.getBytes(2)),
                id,
                now - KEPT_MS);
    }

    public void put(Request request, long now) {
        sql.update("""
                INSERT INTO requests (id, fingerprint, at, answer) VALUES (?, ?, ?, ?)
                ON CONFLICT (id) DO UPDATE SET fingerprint = excluded.fingerprint, at = excluded.at, answer = excluded.answer""", request.id, request.fingerprint, now, request.answer);
    }

    public void delete(String id) {
        sql.update("DELETE FROM requests WHERE id = ?", id);
    }

    /** Drops all answers, for a redaction. They are encrypted, so those that hold the text cannot be told from the rest. */
    public void forgetAnswers() {
        sql.update("UPDATE requests SET answer = NULL WHERE answer IS NOT NULL");
    }

    public boolean anyExpired(long now) {
        return sql.first("SELECT at FROM requests WHERE at <= ? LIMIT 1", row -> true, now - KEPT_MS)
                .isPresent();
    }

    /** Deletes some of the requests that are over a day old, and returns how many. */
    public int deleteSomeExpired(long now) {
        return sql.update(
                "DELETE FROM requests WHERE id IN (SELECT id FROM requests WHERE at <= ? LIMIT " + DELETED_AT_ONCE
                        + ")",
                now - KEPT_MS);
    }
}
