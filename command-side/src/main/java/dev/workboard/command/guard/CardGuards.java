package dev.workboard.command.guard;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.rule.Readiness;
import dev.workboard.domain.session.SessionKey;
import dev.workboard.sql.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps and asks the guard table that has one row for each card. Where a statement must match a partial index, its status
 * is written into its text, as the databases do not match an index against a parameter.
 */
public final class CardGuards {
    private static final long POSITION_STEP = 1000;
    private static final Sql.Row<CardId> ID = row -> new CardId(row.getString(1));

    private static final String COLUMNS =
            "board, status, position, urgency, archived, assignee, kind, occupies, session, idempotency_key, tenant, settles_at, overdue_at, ready_at, undecomposed, launched";
    private static final String PUT =
            "INSERT INTO guard_cards (number, id, %s) VALUES (?, ?, %s) ON CONFLICT (number) DO UPDATE SET %s"
                    .formatted(
                            COLUMNS, COLUMNS.replaceAll("\\w+", "?"), COLUMNS.replaceAll("\\w+", "$0 = excluded.$0"));

    private final Sql sql;
    private final GuardCache cache;
    private final LabelGuards labels;

    CardGuards(Sql sql, GuardCache cache) {
        this.cache = cache;
        this.sql = sql;
        this.labels = new LabelGuards(sql);
    }

    void follow(CardId id, @Nullable Card before, @Nullable Card after, Function<CardId, Card> loadCard) {
        CardGuard old = before == null ? null : CardGuard.of(readiness(before));
        CardGuard row = after == null ? null : CardGuard.of(readiness(after));
        if (old != null && old.readyAt() != null && !old.equals(row)) {
            labels.remove(old);
        }
        if (row == null) {
            sql.update("DELETE FROM guard_cards WHERE id = ?", id.value());
            cache.followDeletion(id);
        } else if (!row.equals(old)) {
            put(row);
        }
        if (before != null && after != null && (before.status() == Status.DONE) != (after.status() == Status.DONE)) {
            after.children().forEach(child -> refresh(loadCard.apply(child)));
        }
    }

    /** Writes the card's row anew, for when its parents have changed and the card itself has not. */
    public void refresh(Card card) {
        CardGuard row = CardGuard.of(readiness(card));
        labels.remove(row);
        put(row);
    }

    private void put(CardGuard row) {
        labels.add(row);
        cache.follow(GuardCache.Indexed.of(row));
        sql.writeLater(
                List.of("guard_cards", row.number()),
                PUT,
                row.number(),
                row.id(),
                row.board(),
                row.status(),
                row.position(),
                row.urgency(),
                row.archived(),
                row.assignee(),
                row.kind(),
                row.occupies(),
                row.session(),
                row.idempotencyKey(),
                row.tenant(),
                row.settlesAt(),
                row.overdueAt(),
                row.readyAt(),
                row.undecomposed(),
                row.launched());
    }

    public Readiness readiness(Card card) {
        List<CardId> open = new ArrayList<>();
        List<CardId> archived = new ArrayList<>();
        for (CardId parent : card.parents()) {
            sql.first(
                            "SELECT archived FROM guard_cards WHERE id = ? AND status <> ?",
                            row -> row.getInt(1) == 1,
                            parent.value(),
                            Status.DONE.code())
                    .ifPresent(isArchived -> {
                        open.add(parent);
                        if (isArchived) {
                            archived.add(parent);
                        }
                    });
        }
        return new Readiness(card, open, archived);
    }

    public long nextNumber() {
        return cache.lastNumber() + 1;
    }

    public long nextPosition(BoardId board, Status status) {
        return cache.lastPosition(board, status) + POSITION_STEP;
    }

    public boolean anyOn(BoardId board) {
        return sql.first("SELECT id FROM guard_cards WHERE board = ? LIMIT 1", ID, board.value())
                .isPresent();
    }

    public Optional<CardId> withKey(String idempotencyKey, BoardId board, @Nullable String tenant) {
        return sql.first(
                "SELECT id FROM guard_cards WHERE idempotency_key = ? AND board = ? AND tenant = ? ORDER BY number",
                ID,
                GuardKey.of(idempotencyKey),
                board.value(),
                GuardKey.of(requireNonNullElse(tenant, "")));
    }

    /** The cards whose session is this one, however its key is spelled. */
    public List<CardId> withSession(String sessionKey) {
        return sql.list(
                "SELECT id FROM guard_cards WHERE session = ?", ID, GuardKey.of(SessionKey.canonical(sessionKey)));
    }

    /** The sessions of the cards that are neither done nor archived. */
    public List<String> followedSessions() {
        return sql.list(
                "SELECT DISTINCT session FROM guard_cards WHERE id IN (SELECT id FROM guard_cards WHERE session IS NOT NULL AND status <> "
                        + Status.DONE.code() + " AND archived = 0)",
                row -> row.getString(1));
    }

    public List<CardId> launched() {
        return sql.list("SELECT id FROM guard_cards WHERE launched = 1", ID);
    }

    public Optional<CardId> inReview(String assignee, BoardId board) {
        return sql.first(
                "SELECT id FROM guard_cards WHERE status = " + Status.REVIEW.code()
                        + " AND archived = 0 AND assignee = ? AND board = ?",
                ID,
                GuardKey.of(assignee),
                board.value());
    }

    /** The unarchived running cards of a board. */
    public List<CardId> running(BoardId board) {
        return withStatus(board, Status.RUNNING);
    }

    public long countReady(BoardId board, int most) {
        return sql.number(
                "SELECT count(*) FROM (SELECT 1 FROM guard_cards WHERE board = ? AND status = ? AND archived = 0 LIMIT ?) AS ready",
                board.value(),
                Status.READY.code(),
                most);
    }

    public List<CardId> withStatus(BoardId board, Status status) {
        return sql.list(
                "SELECT id FROM guard_cards WHERE board = ? AND status = ? AND archived = 0",
                ID,
                board.value(),
                status.code());
    }

    /** The cards that, depending on the time, keep this owner busy. */
    public List<CardId> mayOccupy(String owner) {
        return cache.occupying(GuardKey.of(owner));
    }

    /** The waiting cards that may have to move, on one board or on all. */
    public List<CardId> unsettled(long now, @Nullable BoardId board) {
        return board == null
                ? sql.list("SELECT id FROM guard_cards WHERE settles_at <= ?", ID, now)
                : sql.list("SELECT id FROM guard_cards WHERE board = ? AND settles_at <= ?", ID, board.value(), now);
    }

    /** Returns the first time at which a card may be overdue, or after {@code since} is due to settle. */
    public long nextDue(long since) {
        return Stream.of(
                        sql.first(
                                "SELECT settles_at FROM guard_cards WHERE settles_at > ? ORDER BY settles_at LIMIT 1",
                                row -> row.getLong(1),
                                since),
                        sql.first(
                                "SELECT overdue_at FROM guard_cards WHERE overdue_at IS NOT NULL ORDER BY overdue_at LIMIT 1",
                                row -> row.getLong(1)))
                .flatMap(Optional::stream)
                .reduce(Long.MAX_VALUE, Math::min);
    }

    /** The cards whose claim or run may be overdue, on one board or on all. */
    public List<CardId> overdue(long now, @Nullable BoardId board) {
        return sql.list(
                "SELECT id FROM guard_cards WHERE overdue_at <= ? AND board = coalesce(?, board)",
                ID,
                now,
                board == null ? null : board.value());
    }

    /** The first triage cards of the board that no orchestrator has been given, apart from those that are unsettled. */
    public List<CardId> undecomposed(BoardId board, long now, int limit) {
        return sql.list("""
                SELECT id FROM guard_cards WHERE undecomposed = 1 AND board = ? AND coalesce(settles_at > ?, TRUE)
                ORDER BY position, number LIMIT ?""", ID, board.value(), now, limit);
    }
}
