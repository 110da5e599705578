package dev.workboard.command.guard;

import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Status;
import dev.workboard.sql.Sql;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what the guard tables have answered to the questions that every create, claim and complete asks, and follows each change to them.
 * The tables remain the truth, so it may be cleared at any time. It must be cleared after a rollback, and {@link ForeignWrites} tells it what
 * other processes have written.
 */
public final class GuardCache {
    /** It starts afresh when it has taken in this many entries. Each holds a few ids of bounded length. */
    private static final int MOST_ENTRIES = 20_000;

    private static final Duration READY_AHEAD = Duration.ofMinutes(1);

    private record Column(String board, int status) {}

    /** The columns of a card's row that the cached indexes hold. */
    record Indexed(
            CardId id,
            String assignee,
            String board,
            int kind,
            int urgency,
            long position,
            long number,
            @Nullable Long readyAt,
            int status,
            @Nullable String occupies) {
        static Indexed of(CardGuard row) {
            return new Indexed(
                    new CardId(row.id()),
                    row.assignee(),
                    row.board(),
                    row.kind(),
                    row.urgency(),
                    row.position(),
                    row.number(),
                    row.readyAt(),
                    row.status(),
                    row.occupies());
        }
    }

    private record Place(long position, long number, CardId id) {
        static final Place BOTTOM = new Place(Long.MAX_VALUE, Long.MAX_VALUE, new CardId(""));
        static final Comparator<Place> UPWARDS = Comparator.comparingLong(Place::position)
                .thenComparingLong(Place::number)
                .reversed();
    }

    private final Sql sql;
    private final Map<Column, IndexCache<Place>> columns = new HashMap<>();
    private final Map<String, IndexCache<ReadyQueue.Candidate>> readyByAssignee = new HashMap<>();
    private final Map<String, Set<CardId>> occupiedByOwner = new HashMap<>();
    /** For each card, the steps that take it out of all that holds it here. */
    private final Map<CardId, List<Runnable>> removals = new HashMap<>();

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
        removals.clear();
        lastNumber = null;
        lastNotification = null;
        entries = 0;
    }

    private void clearIfFull() {
        if (entries > MOST_ENTRIES) {
            clear();
        }
    }

    private void noteRemoval(CardId card, Runnable removal) {
        entries++;
        removals.computeIfAbsent(card, absent -> new ArrayList<>(2)).add(removal);
    }

    /** Notes rows that were read into a cached index. */
    private <T> List<T> taken(List<T> read, Function<T, CardId> card, Consumer<T> remove) {
        entries += 2;
        read.forEach(row -> noteRemoval(card.apply(row), () -> remove.accept(row)));
        return read;
    }

    private void forget(CardId card) {
        changes++;
        clearIfFull();
        Optional.ofNullable(removals.remove(card)).ifPresent(steps -> steps.forEach(Runnable::run));
    }

    void followDeletion(CardId card) {
        forget(card);
        lastNumber = null;
    }

    /** Follows a card's row as it is created or replaced. */
    void follow(Indexed row) {
        forget(row.id);
        lastNumber = lastNumber == null ? null : Long.valueOf(Math.max(lastNumber, row.number));
        IndexCache<Place> column = columns.get(new Column(row.board, row.status));
        if (column != null) {
            Place place = new Place(row.position, row.number, row.id);
            column.add(place);
            noteRemoval(row.id, () -> column.remove(place));
        }
        Set<CardId> occupied = occupiedByOwner.get(row.occupies);
        if (occupied != null) {
            occupied.add(row.id);
            noteRemoval(row.id, () -> occupied.remove(row.id));
        }
        IndexCache<ReadyQueue.Candidate> ready = readyByAssignee.get(row.assignee);
        if (ready != null && row.readyAt != null && row.readyAt <= readyHorizon) {
            ReadyQueue.Candidate candidate = new ReadyQueue.Candidate(
                    row.id,
                    new ReadyQueue.Lane(row.assignee, new BoardId(row.board), row.kind),
                    row.urgency,
                    row.position,
                    row.number,
                    row.readyAt);
            ready.add(candidate);
            noteRemoval(row.id, () -> ready.remove(candidate));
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
        IndexCache<Place> column = columns.computeIfAbsent(
                new Column(board.value(), status.code()), absent -> new IndexCache<>(Place.UPWARDS));
        return column.seek(
                        Place.BOTTOM,
                        () -> taken(
                                sql.list(
                                        "SELECT position, number, id FROM guard_cards WHERE board = ? AND status = ? ORDER BY position DESC LIMIT "
                                                + IndexCache.PAGE,
                                        row -> new Place(row.getLong(1), row.getLong(2), new CardId(row.getString(3))),
                                        board.value(),
                                        status.code()),
                                Place::id,
                                column::remove))
                .map(Place::position)
                .orElse(0L);
    }

    List<CardId> occupying(String ownerKey) {
        clearIfFull();
        return List.copyOf(occupiedByOwner.computeIfAbsent(ownerKey, absent -> {
            Set<CardId> cards = new LinkedHashSet<>();
            cards.addAll(taken(
                    sql.list(
                            "SELECT id FROM guard_cards WHERE occupies = ?",
                            row -> new CardId(row.getString(1)),
                            ownerKey),
                    id -> id,
                    cards::remove));
            return cards;
        }));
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
        IndexCache<ReadyQueue.Candidate> ready = readyByAssignee.computeIfAbsent(
                lane.assignee(), absent -> new IndexCache<>(ReadyQueue.Candidate.WITHIN_ASSIGNEE));
        return ready.seek(
                from,
                () -> taken(
                        sql.list(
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
                                from.number()),
                        ReadyQueue.Candidate::id,
                        ready::remove));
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
