package dev.workboard.protocol.notification;

import static dev.workboard.protocol.catalog.CommonParams.*;
import static dev.workboard.protocol.param.Signature.needing;
import static dev.workboard.protocol.param.Signature.taking;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.workboard.command.notification.AdvanceCursor;
import dev.workboard.command.notification.Subscribe;
import dev.workboard.command.notification.Unsubscribe;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Notification;
import dev.workboard.domain.notification.Cursor;
import dev.workboard.domain.notification.Interest;
import dev.workboard.domain.notification.Subscription;
import dev.workboard.domain.notification.SubscriptionEvent.SubscriptionImported;
import dev.workboard.protocol.catalog.Answer;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.param.Args;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import dev.workboard.query.notification.ListSubscriptions;
import dev.workboard.query.notification.ReadNotifications;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** The operations that manage subscriptions, and read their notifications from a stored cursor. */
public final class NotificationOperations {
    private static final Param<BoardId> BOARD_ID = boardId("boardId", "The board to follow. Default: default.");
    private static final Param<CardId> CARD_ID = cardId("cardId", "Only this card, on whatever board.");
    private static final Param<String> TARGET = Params.text("target", 240, "A label for the subscription.");
    private static final Param<List<Notification.Kind>> EVENT_KINDS = Params.choices(
                    "eventKinds", Notification.Kind.class, "Default: all.")
            .map(kinds -> kinds.isEmpty() ? null : kinds);
    private static final Param<String> OWN_ID = Params.text("id", ID_LIMIT, "The subscription's id.");
    private static final Param<String> SUBSCRIPTION_ID = Params.text("subscriptionId", ID_LIMIT, "");
    private static final Param<Boolean> ADVANCE = Params.flag(
                    "advance", "Refused if true: reading never moves the cursor.")
            .lenient();

    private static final Signature INTEREST = taking(BOARD_ID, CARD_ID, SESSION_KEY, RUN_ID, TARGET, EVENT_KINDS);
    private static final Param<Long> LAST_EVENT_AT = Params.time("lastEventAt", "");
    private static final Param<Long> LAST_EVENT_SEQUENCE = Params.time("lastEventSequence", "");
    private static final Param<String> LAST_EVENT_ID = Params.text("lastEventId", Params.LONG_TEXT, "");

    private NotificationOperations() {}

    private static Interest interest(Args given) {
        return new Interest(
                given.get(BOARD_ID, BoardId.DEFAULT),
                given.get(CARD_ID),
                given.get(SESSION_KEY),
                given.get(RUN_ID),
                given.get(TARGET),
                given.get(EVENT_KINDS));
    }

    /** Reads a whole subscription from an import, with its cursor. */
    public static Map.Entry<String, SubscriptionImported> imported(JsonNode json, String source, long now) {
        Args given = new Args(
                json, INTEREST.and(OWN_ID, CREATED_AT, UPDATED_AT, LAST_EVENT_AT, LAST_EVENT_SEQUENCE, LAST_EVENT_ID));
        Long readTo = given.get(LAST_EVENT_AT);
        Cursor cursor = readTo == null
                ? null
                : new Cursor(
                        readTo,
                        given.get(LAST_EVENT_SEQUENCE, readTo * Notification.SEQUENCES_PER_MILLISECOND),
                        given.get(LAST_EVENT_ID, ""));
        return Map.entry(
                given.require(OWN_ID),
                new SubscriptionImported(
                        source, interest(given), given.get(CREATED_AT, now), given.get(UPDATED_AT, now), cursor));
    }

    public static void declare(Declarations<?> all) {
        all.write(INTEREST, call -> call.send("subscription", new Subscribe(interest(call.args()))))
                .answering(Answer.with("subscription", Subscription.class))
                .method(
                        "notifications.subscribe",
                        "`{subscription}`, always a new one. Needs a card, session, run or target.")
                .tool(
                        "notify_subscribe",
                        "Follow a card, session, run or board, to learn when cards are completed, fail or go stale. Give at least one of cardId, sessionKey, runId and target. Then call notify_advance from time to time.");
        all.read(
                        taking(BOARD_FILTER, CARD_ID),
                        call -> call.ask(
                                "subscriptions", new ListSubscriptions(call.get(BOARD_FILTER), call.get(CARD_ID))))
                .answering(Answer.listing("subscriptions", Subscription.class))
                .method("notifications.list", "`{subscriptions}`, oldest first.")
                .tool(
                        "notify_list",
                        "List the subscriptions. Use it to find yours again, by its target, after a restart.");
        all.write(needing(OWN_ID), call -> call.send("deleted", new Unsubscribe(call.require(OWN_ID))))
                .answering(Answer.with("deleted", Boolean.class))
                .method("notifications.delete", "`{deleted}`.")
                .destructive()
                .tool("notify_unsubscribe", "Delete a subscription that you no longer read.");
        all.read(taking(SUBSCRIPTION_ID, BOARD_FILTER, CARD_ID, LIMIT, ADVANCE), NotificationOperations::events)
                .answering(ReadNotifications.Unread.class)
                .method(
                        "notifications.events",
                        "`{subscription?, events, hasMore?}`, oldest first, after the subscription's cursor. Each has its `cardId` and `cardTitle`.")
                .tool(
                        "notify_events",
                        "Look at the unread notifications of a subscription, or at those of a card or board, without marking them as read.");
        all.write(
                        needing(SUBSCRIPTION_ID).and(LIMIT),
                        call -> advance(call, call.require(SUBSCRIPTION_ID), call.get(LIMIT, DEFAULT_LIMIT))
                                .<Object>thenApply(unread -> unread)
                                .exceptionallyCompose(NotificationOperations::nothingFromOthers))
                .answering(Answer.of(ReadNotifications.Unread.class)
                        .and("reason", String.class, Answer.Form.OPTIONAL)
                        .and("message", String.class, Answer.Form.OPTIONAL))
                .method("notifications.advance", "The same, and moves the cursor past what it returns.")
                .tool(
                        "notify_advance",
                        "Take the unread notifications of a subscription. Each is handed out once; if the answer has hasMore, call again. An agent's key gets none from a subscription that somebody else made.");
    }

    private static CompletableFuture<?> events(Invocation call) {
        if (call.get(ADVANCE, false)) {
            throw new Refusal(
                    Refusal.Reason.UNKNOWN_PARAMETER,
                    "advance",
                    "Reading events never moves the cursor. Call advance for that.");
        }
        return call.ask(new ReadNotifications(
                call.get(SUBSCRIPTION_ID), call.get(BOARD_FILTER), call.get(CARD_ID), call.get(LIMIT, DEFAULT_LIMIT)));
    }

    /**
     * Reads the unread notifications and moves the cursor past them. If another reader moved it first, it reads again,
     * so that each is handed out once.
     */
    private static CompletableFuture<ReadNotifications.Unread> advance(Invocation call, String id, int limit) {
        return call.ask(new ReadNotifications(id, null, null, limit)).thenCompose(unread -> {
            List<ReadNotifications.News> events = unread.events();
            if (events.isEmpty()) {
                return completedFuture(unread);
            }
            return call.attempt(
                            new AdvanceCursor(
                                    id,
                                    requireNonNull(unread.subscription()).cursor(),
                                    Cursor.at(events.get(events.size() - 1).notification())),
                            moved -> moved.map(subscription ->
                                    new ReadNotifications.Unread(subscription, events, unread.hasMore())))
                    .thenCompose(moved -> moved.isPresent()
                            ? completedFuture(new ReadNotifications.Unread(moved.get(), events, unread.hasMore()))
                            : advance(call, id, limit));
        });
    }

    /** An agent's loop that polls somebody else's subscription goes on, and is told why it gets nothing, as {@code claim_next} would tell it. */
    private static CompletableFuture<Object> nothingFromOthers(Throwable failure) {
        return failure.getCause() instanceof Refusal refusal && refusal.reason() == Refusal.Reason.NOT_PERMITTED
                ? completedFuture(Map.of(
                        "events",
                        List.of(),
                        "reason",
                        Text.word(refusal.reason()),
                        "message",
                        String.valueOf(refusal.getMessage())))
                : CompletableFuture.failedFuture(failure);
    }
}
