package dev.workboard.command.guard;

import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Status;
import dev.workboard.sql.Sql;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what the guard tables have answered to the questions that every create, claim and complete asks, and follows each change to them.
 * The tables remain the truth, so it may be cleared at any time. It must be cleared after a rollback, and after another process has written.
 */
public final class GuardCache {
    /** It starts afresh when it has taken in this many entries. Each holds a few ids of bounded length. */
    private static final int MOST_ENTRIES = 20_000;

    private static final Duration READY_AHEAD = Duration.ofMinutes(1);

    private record Column(String board, int status) {}

    private record Place(long position, long number) {
        static final Place BOTTOM = new Place(Long.MAX_VALUE, Long.MAX_VALUE);
        static final Comparator<Place> UPWARDS = Comparator.comparingLong(Place::position)
                .thenComparingLong(Place::number)
                .reversed();
    }

    private final Sql sql;
    private final Map<Column, IndexCache<Place>> columns = new HashMap<>();
    private final Map<String, IndexCache<ReadyQueue.Candidate>> readyByAssignee = new HashMap<>();
    private final Map<String, Set<CardId>> occupiedByOwner = new HashMap<>();
    /** The cards that become ready after this time are left out. */
    private long readyHorizon = Long.MIN_VALUE;

    private @Nullable Long lastNumber;
    private @Nullable Long lastNotification;
    private int entries;
    private long changes;

    public GuardCache(Sql sql) {
        this.sql = sql;
    }

    /** Counts the changes that it has followed, which tells whether undoing a command must clear it. */
    public long changes() {
        return changes;
    }

    public void clear() {
        columns.clear();
        readyByAssignee.clear();
        occupiedByOwner.clear();
        lastNumber = null;
        lastNotification = null;
        entries = 0;
    }

    private void clearIfFull() {
        if (entries > MOST_ENTRIES) {
            clear();
        }
    }

    private <T> List<T> counted(List<T> read) {
        entries += 2 + read.size();
        return read;
    }

    /** Follows a card's row as it is replaced, created or deleted. */
    void follow(@Nullable CardGuard old, @Nullable CardGuard row) {
        changes++;
        clearIfFull();
        if (old != null) {
            ifCached(
                    columns.get(new Column(old.board(), old.status())),
                    column -> column.remove(new Place(old.position(), old.number())));
            ifCached(readyByAssignee.get(old.assignee()), ready -> ready.remove(ReadyQueue.Candidate.of(old, 0)));
            ifCached(occupiedByOwner.get(old.occupies()), cards -> cards.remove(new CardId(old.id())));
        }
        if (row == null) {
            lastNumber = null;
            return;
        }
        entries++;
        lastNumber = lastNumber == null ? null : Long.valueOf(Math.max(lastNumber, row.number()));
        ifCached(
                columns.get(new Column(row.board(), row.status())),
                column -> column.add(new Place(row.position(), row.number())));
        ifCached(occupiedByOwner.get(row.occupies()), cards -> cards.add(new CardId(row.id())));
        Long readyAt = row.readyAt();
        if (readyAt != null && readyAt <= readyHorizon) {
            ifCached(readyByAssignee.get(row.assignee()), ready -> ready.add(ReadyQueue.Candidate.of(row, readyAt)));
        }
    }

    private static <T> void ifCached(@Nullable T cached, Consumer<T> change) {
        if (cached != null) {
            change.accept(cached);
        }
    }

    long lastNumber() {
        if (lastNumber == null) {
            lastNumber = sql.number("SELECT max(number) FROM guard_cards");
        }
        return lastNumber;
    }

    /** Returns the highest position in a column, or 0 if it is empty. */
    long lastPosition(BoardId board, Status status) {
        clearIfFull();
        return columns.computeIfAbsent(
                        new Column(board.value(), status.code()), absent -> new IndexCache<>(Place.UPWARDS))
                .seek(
                        Place.BOTTOM,
                        () -> counted(sql.list(
                                "SELECT position, number FROM guard_cards WHERE board = ? AND status = ? ORDER BY position DESC LIMIT "
                                        + IndexCache.PAGE,
                                row -> new Place(row.getLong(1), row.getLong(2)),
                                board.value(),
                                status.code())))
                .map(Place::position)
                .orElse(0L);
    }

    List<CardId> occupying(String ownerKey) {
        clearIfFull();
        return List.copyOf(occupiedByOwner.computeIfAbsent(
                ownerKey,
                absent -> new LinkedHashSet<>(counted(sql.list(
                        "SELECT id FROM guard_cards WHERE occupies = ?",
                        row -> new CardId(row.getString(1)),
                        ownerKey)))));
    }

    /** Finds the first card of the same assignee that is ready now and does not come before {@code from}. */
    Optional<ReadyQueue.Candidate> firstReady(ReadyQueue.Candidate from, long now) {
        clearIfFull();
        if (now > readyHorizon) {
            readyByAssignee.clear();
            readyHorizon = now + READY_AHEAD.toMillis();
        }
        Optional<ReadyQueue.Candidate> found = firstReadySoon(from);
        while (found.isPresent() && found.get().readyAt() > now) {
            found = firstReadySoon(found.get().justAfter());
        }
        return found;
    }

    private Optional<ReadyQueue.Candidate> firstReadySoon(ReadyQueue.Candidate from) {
        ReadyQueue.Lane lane = from.lane();
        return readyByAssignee
                .computeIfAbsent(lane.assignee(), absent -> new IndexCache<>(ReadyQueue.Candidate.WITHIN_ASSIGNEE))
                .seek(
                        from,
                        () -> counted(sql.list(
                                ReadyQueue.SELECT
                                        + "assignee = ? AND (board, kind, urgency, position, number) >= (?, ?, ?, ?, ?)"
                                        + ReadyQueue.ORDER + " LIMIT " + IndexCache.PAGE,
                                ReadyQueue.CANDIDATE,
                                readyHorizon,
                                lane.assignee(),
                                lane.board().value(),
                                lane.kind(),
                                from.urgency(),
                                from.position(),
                                from.number())));
    }

    long lastNotification() {
        if (lastNotification == null) {
            lastNotification = sql.number("SELECT last_sequence FROM guard_notifications");
        }
        return lastNotification;
    }

    void notified(long sequence) {
        changes++;
        lastNotification = sequence;
    }
}
