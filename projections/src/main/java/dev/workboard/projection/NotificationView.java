package dev.workboard.projection;

import dev.workboard.domain.Json;
import dev.workboard.domain.Text;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Notification;
import dev.workboard.domain.card.Records;
import dev.workboard.domain.card.Stale;
import dev.workboard.domain.notification.Cursor;
import dev.workboard.log.Write;
import dev.workboard.sql.Sql;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every notification of every card, also those that the card no longer shows, so that a slow subscriber misses none. */
final class NotificationView implements View<Card> {
    private final Sql sql;

    NotificationView(Sql sql) {
        this.sql = sql;
    }

    @Override
    public void written(Write write, @Nullable Card before, @Nullable Card after) {
        if (after == null) {
            forgetText(Card.STREAM.idOf(write.stream()));
            return;
        }
        if (before != null && !before.board().equals(after.board())) {
            sql.update(
                    "UPDATE notifications SET board = ? WHERE card = ?",
                    after.board().value(),
                    after.id().value());
        }
        List<Notification> old = before == null ? List.of() : before.records().notifications();
        List<Notification> now = after.records().notifications();
        if (!old.equals(now)) {
            // One that was shown and is gone was replaced by a patch; the others have only grown old.
            Values.without(Values.latest(old, Records.NOTIFICATIONS), now::contains)
                    .forEach(gone -> delete(after, gone));
            Values.without(now, old::contains).forEach(added -> insert(after, added));
        }
        Notification wasStale = before == null ? null : staleNotification(before);
        Notification isStale = staleNotification(after);
        if (wasStale != null && !wasStale.equals(isStale)) {
            delete(after, wasStale);
        }
        if (isStale != null && !isStale.equals(wasStale)) {
            insert(after, isStale);
        }
    }

    @Override
    public boolean forgetText(String id) {
        sql.update("DELETE FROM notifications WHERE card = ?", id);
        return true;
    }

    private static @Nullable Notification staleNotification(Card card) {
        Stale stale = card.stale();
        return stale == null
                ? null
                : new Notification(
                        "stale:" + card.id() + ":" + stale.detectedAt(),
                        Notification.Kind.STALE,
                        stale.detectedAt(),
                        stale.detectedAt() * Notification.SEQUENCES_PER_MILLISECOND,
                        stale.reason(),
                        card.session(),
                        card.run());
    }

    private void insert(Card card, Notification notification) {
        sql.update(
                "INSERT OR REPLACE INTO notifications VALUES (?,?,?,?,?,?,?,?,?)",
                card.id().value(),
                notification.id(),
                card.board().value(),
                Cursor.at(notification).steadyAt(),
                notification.sequence(),
                Text.word(notification.kind()),
                notification.sessionKey(),
                notification.runId(),
                Json.MAPPER.writeValueAsBytes(notification));
    }

    private void delete(Card card, Notification notification) {
        sql.update(
                "DELETE FROM notifications WHERE card = ? AND id = ?", card.id().value(), notification.id());
    }
}
