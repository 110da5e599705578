package dev.workboard.command.guard;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Json;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.rule.Readiness;
import dev.workboard.domain.session.SessionKey;
import dev.workboard.sql.Sql;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Keeps and asks the guard table that has one row for each card. Where a statement must match a partial index, its status
 * is written into its text, as the databases do not match an index against a parameter.
 */
public final class CardGuards {
    private static final long POSITION_STEP = 1000;
    private static final Sql.Row<CardId> ID = row -> new CardId(row.getString(1));

    private static final String COLUMNS =
            "board, status, position, urgency, archived, assignee, labels, occupies, session, idempotency_key, tenant, due_at, ready_at, undecomposed, launched";
    private static final String PUT =
            "INSERT INTO guard_cards (number, id, %s) VALUES (?, ?, %s) ON CONFLICT (number) DO UPDATE SET %s"
                    .formatted(
                            COLUMNS, COLUMNS.replaceAll("\\w+", "?"), COLUMNS.replaceAll("\\w+", "$0 = excluded.$0"));

    private final Sql sql;

    CardGuards(Sql sql) {
        this.sql = sql;
    }

    void follow(CardId id, @Nullable Card before, @Nullable Card after, Function<CardId, Card> loadCard) {
        if (after == null) {
            sql.update("DELETE FROM guard_cards WHERE id = ?", id.value());
            return;
        }
        CardGuard row = CardGuard.of(readiness(after));
        if (before == null || !row.equals(CardGuard.of(readiness(before)))) {
            put(id, row);
        }
        if (before != null && (before.status() == Status.DONE) != (after.status() == Status.DONE)) {
            after.children().forEach(child -> refresh(loadCard.apply(child)));
        }
    }

    /** Writes the card's row anew, for when its parents have changed and the card itself has not. */
    public void refresh(Card card) {
        put(card.id(), CardGuard.of(readiness(card)));
    }

    private void put(CardId id, CardGuard row) {
        sql.update(
                PUT,
                row.number(),
                id.value(),
                row.board(),
                row.status(),
                row.position(),
                row.urgency(),
                row.archived(),
                row.assignee(),
                Json.MAPPER.writeValueAsString(row.labels()),
                row.occupies(),
                row.session(),
                row.idempotencyKey(),
                row.tenant(),
                row.dueAt(),
                row.readyAt(),
                row.undecomposed(),
                row.launched());
    }

    public Readiness readiness(Card card) {
        return new Readiness(card, card.parents().stream().filter(this::isOpen).toList());
    }

    private boolean isOpen(CardId id) {
        return sql.number(
                        "SELECT count(*) FROM guard_cards WHERE id = ? AND status <> ?", id.value(), Status.DONE.code())
                > 0;
    }

    public long nextNumber() {
        return sql.number("SELECT max(number) FROM guard_cards") + 1;
    }

    public long nextPosition(BoardId board, Status status) {
        return sql.number(
                        "SELECT max(position) FROM guard_cards WHERE board = ? AND status = ?",
                        board.value(),
                        status.code())
                + POSITION_STEP;
    }

    public boolean anyOn(BoardId board) {
        return sql.first("SELECT id FROM guard_cards WHERE board = ? LIMIT 1", ID, board.value())
                .isPresent();
    }

    public Optional<CardId> withKey(String idempotencyKey, BoardId board, @Nullable String tenant) {
        return sql.first(
                "SELECT id FROM guard_cards WHERE idempotency_key = ? AND board = ? AND tenant = ? ORDER BY number",
                ID,
                idempotencyKey,
                board.value(),
                requireNonNullElse(tenant, ""));
    }

    /** The cards whose session is this one, however its key is spelled. */
    public List<CardId> withSession(String sessionKey) {
        return sql.list("SELECT id FROM guard_cards WHERE session = ?", ID, SessionKey.canonical(sessionKey));
    }

    /** The sessions of the cards that are neither done nor archived. */
    public List<String> followedSessions() {
        return sql.list(
                "SELECT DISTINCT session FROM guard_cards WHERE id IN (SELECT id FROM guard_cards WHERE session IS NOT NULL AND status <> "
                        + Status.DONE.code() + " AND archived = 0)",
                row -> row.getString(1));
    }

    public boolean anyReady(long now) {
        return sql.first("SELECT id FROM guard_cards WHERE ready_at <= ? ORDER BY assignee, board LIMIT 1", ID, now)
                .isPresent();
    }

    public List<CardId> launched() {
        return sql.list("SELECT id FROM guard_cards WHERE launched = 1", ID);
    }

    public Optional<CardId> inReview(String assignee, BoardId board) {
        return sql.first(
                "SELECT id FROM guard_cards WHERE status = " + Status.REVIEW.code()
                        + " AND archived = 0 AND assignee = ? AND board = ?",
                ID,
                assignee,
                board.value());
    }

    /** The unarchived running cards of a board. */
    public List<CardId> running(BoardId board) {
        return sql.list(
                "SELECT id FROM guard_cards WHERE board = ? AND status = ? AND archived = 0",
                ID,
                board.value(),
                Status.RUNNING.code());
    }

    /** The cards that, depending on the time, keep this owner busy. */
    public List<CardId> mayOccupy(String owner) {
        return sql.list("SELECT id FROM guard_cards WHERE occupies = ?", ID, owner);
    }

    /** The cards on which a data pass may have work. */
    public List<CardId> due(long now, @Nullable BoardId board) {
        return sql.list(
                "SELECT id FROM guard_cards WHERE due_at <= ? AND board = coalesce(?, board)",
                ID,
                now,
                board == null ? null : board.value());
    }

    /** The first triage cards of the board that no orchestrator has been given, apart from those that are due anyway. */
    public List<CardId> undecomposed(BoardId board, long now, int limit) {
        return sql.list("""
                SELECT id FROM guard_cards WHERE undecomposed = 1 AND board = ? AND coalesce(due_at > ?, TRUE)
                ORDER BY position, number LIMIT ?""", ID, board.value(), now, limit);
    }
}
