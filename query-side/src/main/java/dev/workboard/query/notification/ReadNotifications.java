package dev.workboard.query.notification;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.workboard.domain.Json;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Values;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Notification;
import dev.workboard.domain.notification.Cursor;
import dev.workboard.domain.notification.Interest;
import dev.workboard.domain.notification.Subscription;
import dev.workboard.projection.StateTable;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import dev.workboard.query.Where;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Notifications, oldest first: those after a subscription's cursor, or those of a card, a board or all. */
public record ReadNotifications(
        @Nullable String subscriptionId,
        @Nullable BoardId board,
        @Nullable CardId card,
        int limit) implements Query<ReadNotifications.Unread> {
    /** A page of notifications. {@code hasMore} is true if the limit left some out, and otherwise absent. */
    public record Unread(
            @Nullable Subscription subscription,
            List<News> events,
            @Nullable Boolean hasMore) {}

    /** A notification, with the card that it is about. */
    public record News(@JsonUnwrapped Notification notification, CardId cardId, String cardTitle) {}

    @Override
    public Unread run(Lookup views) {
        Subscription subscription = subscriptionId == null
                ? null
                : StateTable.SUBSCRIPTIONS
                        .find(views.sql(), subscriptionId)
                        .orElseThrow(() -> Refusal.notFound(
                                Refusal.Reason.SUBSCRIPTION_NOT_FOUND, "subscription", subscriptionId));
        Where where = subscription == null ? scope(board, card) : unreadBy(subscription);
        List<Map.Entry<CardId, Notification>> found = views.sql()
                .list(
                        "SELECT n.card, n.body FROM notifications n CROSS JOIN cards c ON c.id = n.card" + where
                                + "ORDER BY n.at, n.sequence, n.id LIMIT ?",
                        row -> Map.entry(
                                new CardId(row.getString(1)),
                                Json.MAPPER.readValue(row.getBytes(2), Notification.class)),
                        where.arguments(limit + 1));
        Map<CardId, String> titles = new HashMap<>();
        return new Unread(
                subscription,
                found.stream()
                        .limit(limit)
                        .map(each -> new News(
                                each.getValue(),
                                each.getKey(),
                                titles.computeIfAbsent(
                                        each.getKey(), id -> views.card(id).title())))
                        .toList(),
                found.size() > limit ? true : null);
    }

    private static Where scope(@Nullable BoardId board, @Nullable CardId card) {
        return card != null ? new Where().and("n.card = ?", card) : new Where().and("n.board = ?", board);
    }

    private Where unreadBy(Subscription subscription) {
        Interest interest = subscription.interest();
        Where where = scope(interest.boardId(), Values.or(interest.cardId(), card))
                .and("coalesce(n.session, c.session) = ?", interest.sessionKey())
                .and("coalesce(n.run, c.run) = ?", interest.runId());
        if (interest.eventKinds() != null) {
            where.andAll(
                    "n.kind IN ("
                            + String.join(
                                    ",",
                                    Collections.nCopies(interest.eventKinds().size(), "?")) + ")",
                    interest.eventKinds());
        }
        Cursor cursor = subscription.cursor();
        return cursor == null
                ? where
                : where.andAll(
                        "(n.at, n.sequence, n.id) > (?, ?, ?)",
                        List.of(cursor.steadyAt(), cursor.sequence(), cursor.id()));
    }
}
