package dev.workboard.command.guard;

import static java.util.Objects.requireNonNull;

import dev.workboard.domain.BoardAccess;
import dev.workboard.domain.Values;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.board.Orchestration;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Notification;
import dev.workboard.domain.notification.Subscription;
import dev.workboard.log.LogTables;
import dev.workboard.sql.Sql;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The guard tables, which answer questions across cards inside the writer's transaction. They narrow a question down to
 * a few ids, and the command then loads those aggregates to decide.
 */
public final class Guards {
    /** Each table, with an order that is the same wherever it holds the same rows. */
    public static final Map<String, String> TABLES = new TreeMap<>(Map.of(
            "guard_cards",
            "number",
            "guard_labels",
            "number, labels",
            "guard_links",
            "source, to_parent, target",
            "guard_boards",
            "id",
            "guard_subscriptions",
            "id"));

    /** Raise this when a row is to hold something else. The next writer then fills the tables anew. */
    private static final int VERSION = 2;

    private final Sql sql;
    private final GuardCache cache;
    private final BoardAccess boards;
    private final CardGuards cards;
    private final LinkGuards links;

    public Guards(Sql sql) {
        this(sql, new GuardCache(sql), BoardAccess.ALL);
    }

    /** Makes guards that offer work only on some boards. */
    public Guards(Sql sql, GuardCache cache, BoardAccess boards) {
        this.cache = cache;
        this.sql = sql;
        this.boards = boards;
        this.cards = new CardGuards(sql, cache);
        this.links = new LinkGuards(sql);
    }

    public CardGuards cards() {
        return cards;
    }

    public LinkGuards links() {
        return links;
    }

    /** Brings the tables in line with one write. */
    public void follow(@Nullable Object before, @Nullable Object after, Function<CardId, Card> loadCard) {
        Object subject = Values.or(after, before);
        if (subject instanceof Card card) {
            cards.follow(card.id(), (Card) before, (Card) after, loadCard);
            links.follow(card.id(), (Card) before, (Card) after);
        } else if (subject instanceof Board board) {
            sql.update("DELETE FROM guard_boards WHERE id = ?", board.id().value());
            if (after != null) {
                sql.update(
                        "INSERT INTO guard_boards (id, decompose_quota, has_pins, auto_promote) VALUES (?, ?, ?, ?)",
                        board.id().value(),
                        Orchestration.of(board).decomposeQuota(),
                        board.pins().isEmpty() ? 0 : 1,
                        board.promotesItself() ? 1 : 0);
            }
        } else if (subject instanceof Subscription subscription) {
            follow(subscription, before == null, after == null);
        }
    }

    private void follow(Subscription subscription, boolean created, boolean deleted) {
        if (created) {
            CardId card = subscription.interest().cardId();
            sql.update(
                    "INSERT INTO guard_subscriptions (id, board, card) VALUES (?, ?, ?)",
                    subscription.id(),
                    subscription.interest().boardId().value(),
                    card == null ? null : card.value());
        } else if (deleted) {
            sql.update("DELETE FROM guard_subscriptions WHERE id = ?", subscription.id());
        }
    }

    /**
     * The cards that are ready or would settle to it.
     *
     * @param assignees null for all
     * @param labels only cards that have all of these
     */
    public ReadyQueue ready(
            long now,
            @Nullable BoardId board,
            @Nullable List<String> assignees,
            List<String> labels,
            ToIntFunction<String> turnOfAssignee) {
        return new ReadyQueue(sql, cache, now, labels, turnOfAssignee).over(board, assignees, boards);
    }

    public List<BoardId> boardsWithPins() {
        return sql.list(
                "SELECT id FROM guard_boards WHERE has_pins = 1 ORDER BY id", row -> new BoardId(row.getString(1)));
    }

    public List<BoardId> boardsThatPromote() {
        return sql.list("SELECT id FROM guard_boards WHERE auto_promote = 1", row -> new BoardId(row.getString(1)));
    }

    public List<BoardId> boardsThatDecompose() {
        return sql
                .list("SELECT id FROM guard_boards WHERE decompose_quota > 0", row -> new BoardId(row.getString(1)))
                .stream()
                .filter(board -> boards.includes(board.value()))
                .toList();
    }

    public List<String> subscriptionsTo(BoardId board) {
        return sql.list(
                "SELECT id FROM guard_subscriptions WHERE board = ? ORDER BY id",
                row -> row.getString(1),
                board.value());
    }

    public List<String> subscriptionsTo(CardId card) {
        return sql.list(
                "SELECT id FROM guard_subscriptions WHERE card = ? ORDER BY id", row -> row.getString(1), card.value());
    }

    /**
     * Fills the tables anew.
     *
     * @param eachState gives every card, board and subscription that a replay of the log ends with
     */
    public void rebuild(Consumer<Consumer<Object>> eachState, Function<CardId, Card> loadCard, long lastNotification) {
        TABLES.keySet().forEach(table -> sql.update("DELETE FROM " + table));
        eachState.accept(state -> follow(null, state, loadCard));
        sql.list("SELECT DISTINCT source FROM guard_links WHERE to_parent = 1", row -> new CardId(row.getString(1)))
                .forEach(child -> cards.refresh(loadCard.apply(child)));
        sql.update("DELETE FROM guard_notifications");
        sql.update("INSERT INTO guard_notifications (last_sequence) VALUES (?)", lastNotification);
        sql.update("UPDATE guard_version SET version = ?", VERSION);
        cache.clear();
    }

    /** Whether the tables were filled by this version's rules. */
    public boolean areCurrent() {
        return sql.number("SELECT version FROM guard_version") == VERSION;
    }

    /** Fills the tables anew from the events on this connection, one stream at a time. */
    public void rebuildFromLog() {
        LogTables log = new LogTables(sql);
        rebuild(
                each -> Stream.of(Card.STREAM, Board.STREAM, Subscription.STREAM)
                        .forEach(type -> log.eachStream(
                                type,
                                stream -> Optional.ofNullable(log.stateAt(type, stream, Long.MAX_VALUE))
                                        .ifPresent(each))),
                id -> requireNonNull(log.stateAt(Card.STREAM, Card.STREAM.stream(id.value()), Long.MAX_VALUE)),
                lastNotificationSequence());
    }

    public long lastNotificationSequence() {
        return cache.lastNotification();
    }

    public long nextNotificationSequence(long now) {
        long next = Math.max(lastNotificationSequence() + 1, now * Notification.SEQUENCES_PER_MILLISECOND);
        sql.writeLater("guard_notifications", "UPDATE guard_notifications SET last_sequence = ?", next);
        cache.notified(next);
        return next;
    }
}
