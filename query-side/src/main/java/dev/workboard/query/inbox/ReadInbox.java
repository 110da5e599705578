package dev.workboard.query.inbox;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.agent.AgentHealth;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Lineage;
import dev.workboard.domain.card.Question;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.rule.Gate;
import dev.workboard.domain.schedule.Schedule;
import dev.workboard.projection.StateTable;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import dev.workboard.query.card.QuestionView;
import dev.workboard.query.dashboard.ListDashboards;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists what waits for a person: paused agents, held repositories and schedules, questions, reviews, changes that are held up, requests for grants, workers' cards beyond their bounds, and blocked cards, in that order. */
public record ReadInbox(@Nullable BoardId board, int limit) implements Query<ReadInbox.Inbox> {
    private static final String BLOCKED = " FROM cards LEFT JOIN questions ON card = id WHERE status = "
            + Status.BLOCKED.code() + " AND archived = 0 AND board = coalesce(?, board)";

    private static final String AT_GATE =
            " FROM changes WHERE (state = 'in_review' OR held = 1) AND board = coalesce(?, board)";

    private static final String FOLLOW_UPS =
            " FROM follow_ups JOIN cards ON card = id WHERE board = coalesce(?, board)";

    public enum Kind {
        AGENT,
        REPOSITORY,
        SCHEDULE,
        QUESTION,
        REVIEW,
        HELD,
        GRANT,
        FOLLOW_UP,
        BLOCKED
    }

    /** Only the id that suits its kind is set. {@code detail} says what is wanted, or what is in the way. {@code waiting} names up to 100 of the cards that a repository holds. */
    public record Item(
            Kind kind,
            String title,
            @Nullable String detail,
            @Nullable Long since,
            @Nullable CardId cardId,
            @Nullable BoardId boardId,
            @Nullable QuestionView question,
            @Nullable String agentId,
            @Nullable String sessionKey,
            @Nullable String repository,
            @Nullable List<CardId> waiting,
            @Nullable String scheduleId) {
        static Item ofCard(Kind kind, Card card, @Nullable String detail, long since) {
            Question question = kind == Kind.QUESTION ? card.runs().question() : null;
            return new Item(
                    kind,
                    card.title(),
                    detail,
                    since,
                    card.id(),
                    card.board(),
                    question == null ? null : QuestionView.of(question),
                    null,
                    null,
                    null,
                    null,
                    null);
        }
    }

    public record Inbox(List<Item> items, long total, boolean hasMore) {}

    @Override
    public Inbox run(Lookup views) {
        String boardId = board == null ? null : board.value();
        List<Item> others = Stream.of(
                        pausedAgents(views),
                        new RepositoryItems(views, board).list(),
                        heldSchedules(views),
                        board == null && !views.boards().isLimited() ? grants(views) : Stream.<Item>empty())
                .flatMap(items -> items)
                .toList();
        List<Item> cards = views.sql()
                .list(
                        "SELECT id" + BLOCKED + " ORDER BY asked_at IS NULL, asked_at, updated_at DESC LIMIT ?",
                        row -> of(views.card(new CardId(row.getString(1)))),
                        boardId,
                        limit);
        List<Item> changes = views.sql()
                .list(
                        "SELECT card" + AT_GATE + " ORDER BY since LIMIT ?",
                        row -> ofChange(views.card(new CardId(row.getString(1)))),
                        boardId,
                        limit);
        List<Item> followUps = views.sql()
                .list(
                        "SELECT card" + FOLLOW_UPS + " ORDER BY updated_at LIMIT ?",
                        row -> ofFollowUp(views.card(new CardId(row.getString(1)))),
                        boardId,
                        limit);
        long total = others.size()
                + views.sql().number("SELECT count(*)" + FOLLOW_UPS, boardId)
                + views.sql().number("SELECT count(*)" + AT_GATE, boardId)
                + views.sql().number("SELECT count(*)" + BLOCKED, boardId);
        return new Inbox(
                Stream.of(others, changes, followUps, cards)
                        .flatMap(List::stream)
                        .sorted(Comparator.comparing(Item::kind))
                        .limit(limit)
                        .toList(),
                total,
                total > limit);
    }

    private static Stream<Item> pausedAgents(Lookup views) {
        return new ListRestingAgents()
                .run(views).stream()
                        .filter(agent -> agent.state() == AgentHealth.State.PAUSED)
                        .map(agent -> new Item(
                                Kind.AGENT,
                                agent.agentId() + " is paused",
                                agent.reason(),
                                agent.since(),
                                null,
                                null,
                                null,
                                agent.agentId(),
                                null,
                                null,
                                null,
                                null));
    }

    /** A schedule that has skipped a firing is held for as long as the cause lasts, which is mostly that its last card is open. */
    private Stream<Item> heldSchedules(Lookup views) {
        return StateTable.SCHEDULES.all(views.sql()).stream()
                .filter(schedule -> schedule.skipped() != null)
                .flatMap(schedule -> {
                    BoardId own =
                            requireNonNullElse(schedule.definition().fields().get(Field.BOARD_ID), BoardId.DEFAULT);
                    Optional<Card> open = Optional.ofNullable(schedule.lastCard())
                            .flatMap(id -> StateTable.CARDS.find(views.sql(), id.value()))
                            .filter(Schedule::isHeldBy);
                    boolean over = open.isEmpty() && Schedule.LAST_CARD_OPEN.equals(schedule.skipped());
                    return over || (board != null && !board.equals(own))
                            ? Stream.empty()
                            : Stream.of(new Item(
                                    Kind.SCHEDULE,
                                    "The schedule " + schedule.id() + " is held up",
                                    open.map(card -> "It makes no card until " + card.describe()
                                                    + " is done or archived.")
                                            .orElse(schedule.skipped()),
                                    null,
                                    open.map(Card::id).orElse(null),
                                    own,
                                    null,
                                    null,
                                    null,
                                    null,
                                    null,
                                    schedule.id()));
                });
    }

    private static Stream<Item> grants(Lookup views) {
        return new ListDashboards()
                .run(views).stream()
                        .filter(dashboard -> dashboard.pending() > 0)
                        .map(dashboard -> new Item(
                                Kind.GRANT,
                                requireNonNullElse(dashboard.label(), dashboard.sessionKey()),
                                dashboard.pending() == 1
                                        ? "A widget awaits a decision."
                                        : dashboard.pending() + " widgets await a decision.",
                                null,
                                null,
                                null,
                                null,
                                null,
                                dashboard.sessionKey(),
                                null,
                                null,
                                null));
    }

    private static Item of(Card card) {
        Question question = card.runs().question();
        return question != null
                ? Item.ofCard(Kind.QUESTION, card, question.text(), question.askedAt())
                : Item.ofCard(Kind.BLOCKED, card, card.whyBlocked(), Math.max(card.movedAt(), card.createdAt()));
    }

    private static Item ofFollowUp(Card card) {
        return Item.ofCard(Kind.FOLLOW_UP, card, Lineage.of(card).describeWait(), card.createdAt());
    }

    private static Item ofChange(Card card) {
        CardChange change = requireNonNull(card.change());
        String detail = change.obstacle() != null
                ? change.obstacle()
                : Gate.whyAPerson(change).orElse(card.get(Field.SUMMARY));
        return Item.ofCard(change.obstacle() == null ? Kind.REVIEW : Kind.HELD, card, detail, change.since());
    }
}
