package dev.workboard.protocol.card;

import static dev.workboard.protocol.card.ReadOperations.CURSOR;
import static dev.workboard.protocol.card.ReadOperations.LABEL;
import static dev.workboard.protocol.card.ReadOperations.PART_FILTER;
import static dev.workboard.protocol.card.ReadOperations.TEXT;
import static dev.workboard.protocol.catalog.CommonParams.BOARD_FILTER;
import static dev.workboard.protocol.param.Signature.taking;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Priority;
import dev.workboard.domain.card.Status;
import dev.workboard.protocol.catalog.Answer;
import dev.workboard.protocol.catalog.CommonParams;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.history.HistoryOperations;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.query.PreparedJson;
import dev.workboard.query.card.CardSelection;
import dev.workboard.query.card.ListCardChanges;
import dev.workboard.query.card.ListCardPage;
import dev.workboard.query.card.ListCardsOfSession;
import dev.workboard.query.card.MatchCards;
import dev.workboard.query.card.Revision;
import dev.workboard.query.card.TextSearch;
import dev.workboard.query.history.ListPast;
import dev.workboard.query.history.PointInTime;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The operation that lists whole cards: all of them, a page of some, or what has changed. */
final class ListOperations {
    static final Param<List<Status>> STATUSES =
            Params.choices("status", Status.class, "Only cards with this status, or one of these.");
    private static final Param<Revision> SINCE_REVISION = Params.revision(Revision.class);

    private static final Param<String> SESSION_FILTER = Params.text(
            "sessionKey",
            Params.LONG_TEXT,
            "Only the cards that are linked to this session now. The revision then names it.");

    private static final Param<Boolean> DELTA =
            Params.flag("delta", "Answer with only what has changed since `sinceRevision`.");
    private static final Param<Boolean> ARCHIVED =
            Params.flag("archived", "Only the cards that are archived, or only those that are not.");
    private static final Param<String> AGENT =
            Params.text("agentId", CommonParams.ID_LIMIT, "Only this agent's cards.");
    private static final Param<Boolean> UNASSIGNED = Params.flag("unassigned", "Only cards that have no agent.");
    private static final Param<Priority> PRIORITY =
            Params.choice("priority", Priority.class, "Only cards of this priority.");
    private static final Param<Integer> LIMIT = Params.whole(
                    "limit", 1, 5000, "At most this many, up to 5000. Default: all.")
            .map(Long::intValue);

    private static final Param<String> WORDS = Params.text(
            "text", 500, "Each word must be part of the title, notes, labels, agent or a comment, or begin the id.");
    private static final Param<Boolean> ATTENTION =
            Params.flag("attention", "Only cards that are blocked or stale, or have a finding.");
    private static final Param<Long> MOST_IDS =
            Params.whole("limit", 1, 50_000, "At most this many ids for each status. Default: 1000.");

    private ListOperations() {}

    static void declare(Declarations<?> all) {
        all.read(
                        taking(
                                        BOARD_FILTER,
                                        SESSION_FILTER,
                                        SINCE_REVISION,
                                        DELTA,
                                        STATUSES,
                                        ARCHIVED,
                                        AGENT,
                                        UNASSIGNED,
                                        PRIORITY,
                                        LABEL,
                                        PART_FILTER,
                                        ReadOperations.IDS,
                                        TEXT,
                                        LIMIT,
                                        CURSOR)
                                .and(HistoryOperations.WHEN),
                        ListOperations::list)
                .answering(Answer.of(ListCardPage.Rest.class)
                        .and("cards", Card.class, Answer.Form.LIST)
                        .or(Answer.of(ListCardChanges.Rest.class).and("changed", Card.class, Answer.Form.LIST))
                        .or(Answer.of(PreparedJson.Unchanged.class))
                        .or(Answer.with("position", Long.class)))
                .method(
                        "cards.list",
                        "`{cards, boards, statuses, revision}`, archived cards included; or `{unchanged: true, revision}`. With a filter, `limit` or `cursor` it also has `total` and `nextCursor?`. "
                                + "With `delta`, `{changed, removed, revision}` unless that revision is too old. For the past, `position` in place of `revision`.");
        all.read(
                        taking(
                                BOARD_FILTER,
                                STATUSES,
                                ARCHIVED,
                                AGENT,
                                UNASSIGNED,
                                PRIORITY,
                                LABEL,
                                PART_FILTER,
                                WORDS,
                                ATTENTION,
                                MOST_IDS),
                        ListOperations::match)
                .answering(MatchCards.Matches.class)
                .method(
                        "cards.match",
                        "`{ids, counts}`, each by status: the cards that the page's search and filters find, the latest changed first. `partOf` finds that card too.");
    }

    private static CompletableFuture<?> match(Invocation call) {
        CardSelection columns = new CardSelection(
                call.get(STATUSES, List.of()),
                call.get(ARCHIVED),
                call.get(UNASSIGNED, false) ? "" : call.get(AGENT),
                call.get(PRIORITY),
                null,
                null,
                new TextSearch(null, call.get(LABEL)));
        return call.queries()
                .askInBulk(new MatchCards(
                        call.get(BOARD_FILTER),
                        columns,
                        call.get(PART_FILTER),
                        call.get(WORDS, ""),
                        call.get(ATTENTION, false),
                        call.get(MOST_IDS, 1000L)));
    }

    private static CompletableFuture<?> list(Invocation call) {
        BoardId board = call.get(BOARD_FILTER);
        Revision since = call.get(SINCE_REVISION);
        PointInTime past = HistoryOperations.moment(call);
        String session = call.get(SESSION_FILTER);
        if (session != null && !past.equals(PointInTime.NOW)) {
            throw Refusal.invalid("sessionKey", "A list of the past cannot be filtered by sessionKey.");
        }
        if (isPage(call) && (session != null || !past.equals(PointInTime.NOW))) {
            throw new Refusal(
                    Refusal.Reason.CONFLICTING_PARAMETERS,
                    "A list of the past or of a session comes whole, and takes no filter but boardId.");
        }
        if (session != null) {
            return call.ask(
                    new ListCardsOfSession(session, board, call.queries().epoch(), since));
        }
        if (!past.equals(PointInTime.NOW)) {
            return call.queries().askInBulk(new ListPast(board, past));
        }
        return since == null || !call.get(DELTA, false)
                ? inFull(call)
                : call.queries()
                        .changes(board, since, selection(call))
                        .thenCompose(changes ->
                                changes.map(CompletableFuture::completedFuture).orElseGet(() -> inFull(call)));
    }

    private static CompletableFuture<PreparedJson> inFull(Invocation call) {
        return isPage(call)
                ? call.queries().page(call.get(BOARD_FILTER), selection(call), call.get(CURSOR), call.get(LIMIT))
                : call.queries().list(call.get(BOARD_FILTER), call.get(SINCE_REVISION));
    }

    private static boolean isPage(Invocation call) {
        return call.get(LIMIT) != null
                || call.get(CURSOR) != null
                || !selection(call).equals(CardSelection.ALL);
    }

    private static CardSelection selection(Invocation call) {
        return new CardSelection(
                call.get(STATUSES, List.of()),
                call.get(ARCHIVED),
                call.get(UNASSIGNED, false) ? "" : call.get(AGENT),
                call.get(PRIORITY),
                call.get(PART_FILTER),
                call.get(ReadOperations.IDS),
                new TextSearch(call.get(TEXT), call.get(LABEL)));
    }
}
