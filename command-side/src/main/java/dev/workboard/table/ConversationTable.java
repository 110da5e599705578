package dev.workboard.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.Json;
import dev.workboard.domain.Values;
import dev.workboard.domain.redaction.LeakedText;
import dev.workboard.domain.session.Canvas;
import dev.workboard.domain.session.Message;
import dev.workboard.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Each session's inbox, and the widgets shown in it. They lie beside the log, and are not events. */
public final class ConversationTable {
    private static final int NOTICES_KEPT = 20;
    private static final int TAKEN_KEPT = 50;
    private static final int CANVASES_KEPT = 32;

    public record InboxItem(Message message, boolean taken) {}

    private final Sql sql;

    public ConversationTable(Sql sql) {
        this.sql = sql;
    }

    /** Lists the session's messages, oldest first, including the latest that its agent has already taken. */
    public List<InboxItem> inbox(String session) {
        return sql.list(
                "SELECT message, taken FROM inbox WHERE session = ? ORDER BY number",
                row -> new InboxItem(Json.MAPPER.readValue(row.getString(1), Message.class), row.getInt(2) == 1),
                session);
    }

    /** Adds a message. Only the latest unread notices are kept, while an unread prompt is never dropped. */
    public void add(String session, Message message) {
        sql.update(
                "INSERT INTO inbox (session, number, notice, taken, message) VALUES (?, ?, ?, 0, ?)",
                session,
                next("inbox", session),
                message.kind() == Message.Kind.NOTICE ? 1 : 0,
                new String(Json.MAPPER.writeValueAsBytes(message), UTF_8));
        keepLatest("inbox", "notice = 1 AND taken = 0", session, NOTICES_KEPT);
    }

    /** Takes the oldest unread messages that fit into this many bytes of JSON, and at least one if there is any. */
    public List<Message> take(String session, long maxBytes) {
        List<Message> waiting = new ArrayList<>();
        long bytes = 0;
        for (InboxItem item : Values.without(inbox(session), InboxItem::taken)) {
            bytes += Json.MAPPER.writeValueAsBytes(item.message).length + 1;
            if (bytes > maxBytes && !waiting.isEmpty()) {
                break;
            }
            waiting.add(item.message);
        }
        sql.update(
                "UPDATE inbox SET taken = 1 WHERE session = ? AND number IN (SELECT number FROM inbox WHERE session = ? AND taken = 0 ORDER BY number LIMIT ?)",
                session,
                session,
                waiting.size());
        keepLatest("inbox", "taken = 1", session, TAKEN_KEPT);
        return waiting;
    }

    public void show(Canvas canvas, boolean pinned, byte[] html) {
        sql.update(
                "INSERT INTO canvases (id, session, number, title, at, pinned, html) VALUES (?, ?, ?, ?, ?, ?, ?)",
                canvas.id(),
                canvas.sessionKey(),
                next("canvases", canvas.sessionKey()),
                canvas.title(),
                canvas.at(),
                pinned ? 1 : 0,
                html);
        keepLatest("canvases", pinned ? "pinned = 1" : "pinned = 0", canvas.sessionKey(), CANVASES_KEPT);
    }

    /**
     * Lists the widgets shown in the conversation, oldest first. One that went straight to the dashboard is left out,
     * as it would lack its grants here.
     */
    public List<Canvas> canvases(String session) {
        return sql.list(
                "SELECT id, session, title, at FROM canvases WHERE session = ? AND pinned = 0 ORDER BY number",
                ConversationTable::canvas,
                session);
    }

    /** Lists the sessions whose conversations show a widget. */
    public List<String> sessionsWithCanvases() {
        return sql.list(
                "SELECT DISTINCT session FROM canvases WHERE pinned = 0 ORDER BY session", row -> row.getString(1));
    }

    public Optional<Map.Entry<Canvas, byte[]>> canvas(String id) {
        return sql.first(
                "SELECT id, session, title, at, html FROM canvases WHERE id = ?",
                row -> Map.entry(canvas(row), row.getBytes(5)),
                id);
    }

    private static Canvas canvas(ResultSet row) throws SQLException {
        return new Canvas(row.getString(1), row.getString(2), row.getString(3), row.getLong(4));
    }

    /** Deletes each shown widget that has the bytes of this blob, for a redaction. */
    public void eraseCopiesOf(String sha256) {
        sql.update("DELETE FROM canvases WHERE html IN (SELECT content FROM blobs WHERE sha256 = ?)", sha256);
    }

    /** Erases a secret from all messages, deletes the shown widgets that hold it, and returns how many there were of both. */
    public int erase(LeakedText secret) {
        record Row(String session, long number, Message message) {}
        List<Row> messages = new ArrayList<>();
        sql.each(
                "SELECT session, number, message FROM inbox",
                row -> new Row(
                        row.getString(1), row.getLong(2), Json.MAPPER.readValue(row.getString(3), Message.class)),
                row -> {
                    Message old = row.message;
                    Message erased = new Message(old.kind(), secret.eraseFrom(old.text()), old.widget(), old.at());
                    if (!erased.equals(old)) {
                        messages.add(new Row(row.session, row.number, erased));
                    }
                });
        messages.forEach(row -> sql.update(
                "UPDATE inbox SET message = ? WHERE session = ? AND number = ?",
                new String(Json.MAPPER.writeValueAsBytes(row.message), UTF_8),
                row.session,
                row.number));
        List<String> widgets = sql.list("SELECT id FROM canvases", row -> row.getString(1)).stream()
                .filter(id -> canvas(id)
                        .filter(shown ->
                                shown.getKey().title().contains(secret.text()) || secret.isIn(shown.getValue()))
                        .isPresent())
                .toList();
        widgets.forEach(id -> sql.update("DELETE FROM canvases WHERE id = ?", id));
        return messages.size() + widgets.size();
    }

    public void clear(String session) {
        sql.update("DELETE FROM inbox WHERE session = ?", session);
        sql.update("DELETE FROM canvases WHERE session = ?", session);
    }

    private long next(String table, String session) {
        return sql.number("SELECT coalesce(max(number), 0) + 1 FROM " + table + " WHERE session = ?", session);
    }

    private void keepLatest(String table, String which, String session, int count) {
        String those = table + " WHERE session = ? AND " + which;
        sql.update(
                "DELETE FROM " + those + " AND number NOT IN (SELECT number FROM " + those
                        + " ORDER BY number DESC LIMIT ?)",
                session,
                session,
                count);
    }
}
