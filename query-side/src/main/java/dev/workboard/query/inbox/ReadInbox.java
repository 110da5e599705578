package dev.workboard.query.inbox;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Text;
import dev.workboard.domain.agent.AgentHealth;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Lineage;
import dev.workboard.domain.card.Question;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.rule.Gate;
import dev.workboard.domain.rule.Hold;
import dev.workboard.domain.rule.Plan;
import dev.workboard.domain.schedule.Schedule;
import dev.workboard.projection.StateTable;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import dev.workboard.query.dashboard.ListDashboards;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists all that only a person can free.
 *
 * @param holds those of the cards that {@link ListMaybeStuck} has named
 * @param repositories the names that the settings have
 */
public record ReadInbox(@Nullable BoardId board, int limit, Map<CardId, List<Hold>> holds, Set<String> repositories)
        implements Query<ReadInbox.Inbox> {
    private static final int MOST_PLANS = 200;
    private static final String BLOCKED = " FROM cards LEFT JOIN questions ON card = id WHERE status = "
            + Status.BLOCKED.code() + " AND archived = 0 AND board = coalesce(?, board)";
    private static final String AT_GATE =
            " FROM changes WHERE (state = 'in_review' OR held IN (1, 3)) AND board = coalesce(?, board)";
    private static final String FOLLOW_UPS =
            " FROM follow_ups JOIN cards ON card = id WHERE board = coalesce(?, board)";
    private static final String UNGATED = " FROM waiting WHERE kind = 'review' AND board = coalesce(?, board)";

    public record Inbox(List<InboxItem> items, long total, boolean hasMore) {}

    @Override
    public Inbox run(Lookup views) {
        String boardId = board == null ? null : board.value();
        List<InboxItem> whole = Stream.of(
                        pausedAgents(views),
                        new RepositoryItems(views, board, repositories).list(),
                        heldSchedules(views),
                        stuckCards(views),
                        plans(views, boardId),
                        board == null && !views.boards().isLimited() ? grants(views) : Stream.<InboxItem>empty())
                .flatMap(items -> items)
                .toList();
        Stream<InboxItem> first = Stream.of(
                        views.cards("SELECT card" + AT_GATE + " ORDER BY since LIMIT ?", boardId, limit).stream()
                                .map(ReadInbox::ofChange),
                        views.cards("SELECT card" + UNGATED + " LIMIT ?", boardId, limit).stream()
                                .map(ReadInbox::ofUngated),
                        views
                                .cards("SELECT card" + FOLLOW_UPS + " ORDER BY updated_at LIMIT ?", boardId, limit)
                                .stream()
                                .map(ReadInbox::ofFollowUp),
                        views
                                .cards(
                                        "SELECT id" + BLOCKED
                                                + " ORDER BY asked_at IS NULL, asked_at, updated_at DESC LIMIT ?",
                                        boardId,
                                        limit)
                                .stream()
                                .map(ReadInbox::ofBlocked))
                .flatMap(items -> items);
        long total = whole.size()
                + Stream.of(AT_GATE, UNGATED, FOLLOW_UPS, BLOCKED)
                        .mapToLong(from -> views.sql().number("SELECT count(*)" + from, boardId))
                        .sum();
        return new Inbox(
                Stream.concat(whole.stream(), first)
                        .sorted(Comparator.comparing(InboxItem::kind))
                        .limit(limit)
                        .toList(),
                total,
                total > limit);
    }

    private static Optional<Card> find(Lookup views, CardId id) {
        return StateTable.CARDS.find(views.sql(), id.value());
    }

    private Stream<InboxItem> stuckCards(Lookup views) {
        return holds.entrySet().stream()
                .flatMap(held -> find(views, held.getKey())
                        .filter(card -> card.status().settles()
                                && !card.archived()
                                && (board == null || board.equals(card.board())))
                        .flatMap(card -> ofStuck(views, card, held.getValue()))
                        .stream());
    }

    private static Optional<InboxItem> ofStuck(Lookup views, Card card, List<Hold> holds) {
        boolean dispatches = card.status() == Status.READY
                && StateTable.BOARDS
                        .find(views.sql(), card.board().value())
                        .flatMap(Board::autoDispatch)
                        .isPresent();
        return holds.stream()
                .flatMap(hold -> Action.against(
                        hold,
                        dispatches,
                        parent -> find(views, parent).filter(Card::archived).isPresent())
                        .map(action -> InboxItem.ofCard(
                                InboxItem.Kind.HELD, action, card, hold.message(), card.updatedAt(), hold.cardId()))
                        .stream())
                .findFirst();
    }

    private static Stream<InboxItem> plans(Lookup views, @Nullable String boardId) {
        return views
                .cards(
                        "SELECT card FROM waiting WHERE kind = 'plan' AND board = coalesce(?, board) LIMIT "
                                + MOST_PLANS,
                        boardId)
                .stream()
                .map(whole -> new Plan(
                        whole,
                        views.cards(
                                "SELECT id FROM cards WHERE part_of = ? AND status = ?",
                                whole.id().value(),
                                Status.BACKLOG.code())))
                .filter(Plan::awaitsApproval)
                .map(plan -> InboxItem.ofCard(
                        InboxItem.Kind.PLAN,
                        Action.APPROVE_PLAN,
                        plan.whole(),
                        "Its plan awaits a yes: "
                                + Text.some(
                                        plan.proposed().stream()
                                                .map(Card::title)
                                                .toList(),
                                        5) + ".",
                        plan.whole().updatedAt(),
                        null));
    }

    private static Stream<InboxItem> pausedAgents(Lookup views) {
        return new ListRestingAgents()
                .run(views).stream()
                        .filter(agent -> agent.state() == AgentHealth.State.PAUSED)
                        .map(agent -> InboxItem.ofAgent(agent.agentId(), agent.reason(), agent.since()));
    }

    /** A schedule that has skipped a firing is held for as long as the cause lasts, which is mostly that its last card is open. */
    private Stream<InboxItem> heldSchedules(Lookup views) {
        return StateTable.SCHEDULES.all(views.sql()).stream()
                .filter(schedule -> schedule.skipped() != null)
                .flatMap(schedule -> {
                    BoardId own =
                            requireNonNullElse(schedule.definition().fields().get(Field.BOARD_ID), BoardId.DEFAULT);
                    Optional<Card> open = Optional.ofNullable(schedule.lastCard())
                            .flatMap(id -> find(views, id))
                            .filter(Schedule::isHeldBy);
                    boolean over = open.isEmpty() && Schedule.LAST_CARD_OPEN.equals(schedule.skipped());
                    return over || (board != null && !board.equals(own))
                            ? Stream.empty()
                            : Stream.of(InboxItem.ofSchedule(
                                    schedule.id(),
                                    own,
                                    open.map(card -> "It makes no card until " + card.describe()
                                                    + " is done or archived.")
                                            .orElse(schedule.skipped()),
                                    open.map(Card::id).orElse(null)));
                });
    }

    private static Stream<InboxItem> grants(Lookup views) {
        return new ListDashboards()
                .run(views).stream()
                        .filter(dashboard -> dashboard.pending() > 0)
                        .map(dashboard -> InboxItem.ofGrant(
                                requireNonNullElse(dashboard.label(), dashboard.sessionKey()),
                                dashboard.pending() == 1
                                        ? "A widget awaits a decision."
                                        : dashboard.pending() + " widgets await a decision.",
                                dashboard.sessionKey()));
    }

    private static InboxItem ofBlocked(Card card) {
        Question question = card.runs().question();
        return question != null
                ? InboxItem.ofCard(
                        InboxItem.Kind.QUESTION, Action.ANSWER, card, question.text(), question.askedAt(), null)
                : InboxItem.ofCard(
                        InboxItem.Kind.BLOCKED,
                        Action.PROMOTE,
                        card,
                        card.whyBlocked(),
                        Math.max(card.movedAt(), card.createdAt()),
                        null);
    }

    private static InboxItem ofFollowUp(Card card) {
        return InboxItem.ofCard(
                InboxItem.Kind.FOLLOW_UP,
                Action.PROMOTE,
                card,
                Lineage.of(card).describeWait(),
                card.createdAt(),
                null);
    }

    private static InboxItem ofUngated(Card card) {
        return InboxItem.ofCard(
                InboxItem.Kind.REVIEW,
                Action.FINISH_CARD,
                card,
                requireNonNullElse(card.get(Field.SUMMARY), "It is in review. Move it to done, or back to ready."),
                Math.max(card.movedAt(), card.createdAt()),
                null);
    }

    private static InboxItem ofChange(Card card) {
        CardChange change = requireNonNull(card.change());
        if (change.obstacle() != null) {
            return InboxItem.ofCard(InboxItem.Kind.HELD, Action.RECHECK, card, change.obstacle(), change.since(), null);
        }
        return change.state() == CardChange.State.IN_REVIEW
                ? InboxItem.ofCard(
                        InboxItem.Kind.REVIEW,
                        Action.REVIEW,
                        card,
                        Gate.whyAPerson(change).orElse(card.get(Field.SUMMARY)),
                        change.since(),
                        null)
                : InboxItem.ofCard(
                        InboxItem.Kind.REVIEW,
                        Action.OPEN_PULL_REQUEST,
                        card,
                        Gate.awaitedOnForge(card).orElse(null),
                        change.since(),
                        null);
    }
}
