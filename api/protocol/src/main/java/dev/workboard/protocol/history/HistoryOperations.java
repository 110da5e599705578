package dev.workboard.protocol.history;

import static dev.workboard.protocol.catalog.CommonParams.BOARD_FILTER;
import static dev.workboard.protocol.catalog.CommonParams.ID;
import static dev.workboard.protocol.catalog.CommonParams.WAIT_SECONDS;
import static dev.workboard.protocol.param.Params.text;
import static dev.workboard.protocol.param.Params.whole;
import static dev.workboard.protocol.param.Signature.needing;
import static dev.workboard.protocol.param.Signature.taking;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.session.SessionKey;
import dev.workboard.log.Checkpoint;
import dev.workboard.log.EventTypes;
import dev.workboard.maintenance.Export;
import dev.workboard.maintenance.ExportAsText;
import dev.workboard.projection.Views;
import dev.workboard.protocol.catalog.Answer;
import dev.workboard.protocol.catalog.CommonParams;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.catalog.OperationGroup;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import dev.workboard.query.history.CardAt;
import dev.workboard.query.history.CardComments;
import dev.workboard.query.history.CardFilter;
import dev.workboard.query.history.CardHistory;
import dev.workboard.query.history.ListActors;
import dev.workboard.query.history.PointInTime;
import dev.workboard.query.history.ReadEvents;
import dev.workboard.query.history.ReadFlow;
import dev.workboard.query.history.ReadHead;
import java.time.Duration;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The operations that read the log and the past states of cards. */
public final class HistoryOperations implements OperationGroup {
    private static final Param<Long> AT_POSITION =
            whole("atPosition", 0, "As of the call that holds this position of the log.");
    private static final Param<Long> AT_TIME = whole("atTime", 0, "As of this time.");
    public static final List<Param<?>> WHEN = List.of(AT_POSITION, AT_TIME);

    public static final Param<Long> AFTER_POSITION = whole("afterPosition", 0, "Only later events. Default: 0.");
    private static final Param<Long> BEFORE_POSITION =
            whole("beforePosition", 1, "Only earlier events, and the newest first. It does not wait.");
    private static final Param<Export.Format> FORMAT =
            Params.choice("format", Export.Format.class, "Not `events`, which only the CLI exports.");
    public static final Param<Integer> LIMIT = whole("limit", 1, 1000, "At most this many, up to 1000. Default: 50.")
            .map(Long::intValue);
    private static final int MOST_COMMENTS = 1000;
    private static final Param<Integer> COMMENT_LIMIT = whole(
                    "limit", 1, MOST_COMMENTS, "At most this many, up to 1000, which is the default.")
            .map(Long::intValue);
    private static final Param<String> BEFORE_COMMENT =
            text("before", 512, "Only the comments before the one with this id.");
    private static final Param<Boolean> CHANGES =
            Params.flag("changes", "Add each write's old and new values to its last event.");
    private static final Param<String> STREAM_TYPE =
            text("streamType", 40, "card, board, dashboard, subscription, key or redaction.");
    private static final Param<String> STREAM_ID = text("streamId", SessionKey.LIMIT, "");
    private static final Param<String> ACTOR_ID = text("actorId", 512, "");
    private static final Param<List<String>> TYPES =
            Params.texts("types", 100, 80, "Such as CardMoved.").map(HistoryOperations::knownTypes);
    private static final Param<Long> FROM = whole("from", 0, "The earliest time.");
    private static final Param<Long> TO = whole("to", 0, "The latest time.");

    private static final Param<Boolean> HEARTBEATS =
            Params.flag("heartbeats", "False leaves out `ClaimRenewed`. Default: true.");
    private static final Param<Status> TO_STATUS =
            Params.choice("toStatus", Status.class, "Only events that put a card into this status.");
    private static final Param<String> CARD_TEXT =
            text("text", 400, "Only events of cards, deleted ones too, whose title, notes or labels hold this.");
    private static final Param<Boolean> TITLES = Params.flag("titles", "Add its card's latest `title` to each event.");

    private final Views views;

    public HistoryOperations(Views views) {
        this.views = views;
    }

    public static void declare(Declarations<HistoryOperations> all) {
        all.read(
                        needing(ID).and(AFTER_POSITION, LIMIT, CHANGES),
                        call -> call.ask(new CardHistory(
                                call.require(ID),
                                call.get(AFTER_POSITION, 0L),
                                call.get(LIMIT, CommonParams.DEFAULT_LIMIT),
                                call.get(CHANGES, false))))
                .answering(CardHistory.Page.class)
                .method("cards.history", "`{events, hasMore}`, oldest first; for deleted cards too.")
                .tool(
                        "history",
                        "Read everything that has happened to a card, oldest first, with who did it. Use it when the card's own recent events do not go back far enough.");
        all.read(needing(ID).and(WHEN), call -> call.ask("card", new CardAt(call.require(ID), moment(call))))
                .method("cards.get", "The card, now or as it was.");
        all.read(
                        needing(ID).and(BEFORE_COMMENT, COMMENT_LIMIT).and(WHEN),
                        call -> call.ask(new CardComments(
                                call.require(ID),
                                call.get(BEFORE_COMMENT),
                                call.get(COMMENT_LIMIT, MOST_COMMENTS),
                                moment(call))))
                .answering(CardComments.Page.class)
                .method(
                        "cards.comments",
                        "`{comments, hasMore, nextBefore?}`: the latest comments, oldest first, each with its `author` unless it was imported. For earlier ones, pass `nextBefore` as `before`.");

        all.read(needing(FORMAT).and(BOARD_FILTER).and(WHEN), HistoryOperations::export)
                .answering(Answer.with("text", String.class))
                .method("cards.exportAs", "`{text}`: what `workboard export` writes, now or as it was.");
        all.read(
                        taking(
                                AFTER_POSITION,
                                BEFORE_POSITION,
                                LIMIT,
                                BOARD_FILTER,
                                STREAM_TYPE,
                                STREAM_ID,
                                ACTOR_ID,
                                TYPES,
                                FROM,
                                TO,
                                HEARTBEATS,
                                TO_STATUS,
                                CARD_TEXT,
                                TITLES,
                                WAIT_SECONDS),
                        HistoryOperations::events)
                .withinBoards()
                .answering(ReadEvents.Page.class)
                .method("events.read", "`{events, hasMore, position}`: the log as a feed. Go on from `position`.");
        all.read(Signature.NONE, call -> call.ask(new ListActors()))
                .answering(ListActors.Actors.class)
                .method(
                        "events.actors",
                        "`{actors, hasMore}`: the ids of those who have written events, up to the 1000 latest.");
        all.read(Signature.NONE, call -> call.ask(new ReadHead()))
                .answering(Checkpoint.class)
                .method("events.head", "`{position, hash}`: a checkpoint to keep elsewhere, for `verify --head`.");
        all.read(
                        taking(BOARD_FILTER, FROM, TO),
                        call -> call.ask("days", new ReadFlow(call.get(BOARD_FILTER), call.get(FROM), call.get(TO))))
                .answering(Answer.listing("days", ReadFlow.Day.class))
                .method(
                        "cards.flow",
                        "`{days: [{day, byStatus, finished, cycleTimeMs?: {p50, p85, p95}}]}`, by UTC day. Default: up to the last 30 days.");
    }

    public static PointInTime moment(Invocation call) {
        return new PointInTime(call.get(AT_POSITION), call.get(AT_TIME));
    }

    private static List<String> knownTypes(List<String> types) {
        for (String type : Values.without(types, EventTypes.names()::contains)) {
            throw Refusal.invalid(
                    "types",
                    "There is no event type " + type + ". The types are "
                            + String.join(", ", new TreeSet<>(EventTypes.names())) + ".");
        }
        return types;
    }

    private static CompletableFuture<?> export(Invocation call) {
        Export.Format format = call.require(FORMAT);
        if (format == Export.Format.EVENTS) {
            throw Refusal.invalid(
                    "format",
                    "Events as they are stored can be exported only from the data folder. Use events.read here.");
        }
        return call.queries().askInBulk(new ExportAsText(format, call.get(BOARD_FILTER), moment(call)));
    }

    private CompletableFuture<?> events(Invocation call) {
        ReadEvents query = new ReadEvents(
                call.get(AFTER_POSITION, 0L),
                call.get(LIMIT, CommonParams.DEFAULT_LIMIT),
                call.get(BOARD_FILTER),
                call.get(STREAM_TYPE),
                call.get(STREAM_ID),
                call.get(ACTOR_ID),
                call.get(TYPES, List.of()),
                call.get(FROM),
                call.get(TO),
                new CardFilter(
                        call.get(HEARTBEATS, true), call.get(TO_STATUS), call.get(CARD_TEXT), call.get(TITLES, false)));
        Long before = call.get(BEFORE_POSITION);
        return before != null
                ? call.ask(query.backFrom(before))
                : feed(
                        call,
                        query,
                        System.nanoTime()
                                + call.get(WAIT_SECONDS, Duration.ZERO).toNanos());
    }

    private CompletableFuture<ReadEvents.Page> feed(Invocation call, ReadEvents query, long deadline) {
        return call.ask(query).thenCompose(page -> {
            long remaining = deadline - System.nanoTime();
            if (!page.events().isEmpty() || page.hasMore() || remaining <= 0 || query.toTime() != null) {
                return completedFuture(page);
            }
            return views.beyond(page.position())
                    .completeOnTimeout(views.progress(), remaining, TimeUnit.NANOSECONDS)
                    .thenCompose(progress -> feed(call, query.after(page.position()), deadline));
        });
    }
}
