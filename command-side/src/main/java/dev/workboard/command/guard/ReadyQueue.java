package dev.workboard.command.guard;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.BoardAccess;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.sql.Sql;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The cards that are ready, or would settle to it, in dispatch order: by priority, position and creation. The queue
 * merges {@link Lane}s, so that a busy agent's whole backlog can be passed over at once.
 *
 * <p>Every seek is written with {@code >=}, because for a strict comparison of several columns SQLite steps through all
 * rows that are equal.
 */
public final class ReadyQueue {
    /**
     * The cards of one assignee on one board that need the same skills, and whose folders the host judges alike.
     *
     * @param assignee as a {@link GuardKey}
     */
    public record Lane(String assignee, BoardId board, int kind) {}

    /** The next card of a lane, with what it is ordered by. */
    public record Candidate(CardId id, Lane lane, int urgency, long position, long number, long readyAt) {
        static final Comparator<Candidate> WITHIN_ASSIGNEE = Comparator.<Candidate, String>comparing(
                        card -> card.lane.board.value())
                .thenComparingInt(card -> card.lane.kind)
                .thenComparingInt(Candidate::urgency)
                .thenComparingLong(Candidate::position)
                .thenComparingLong(Candidate::number);

        /** Returns a place to seek from, which no card has. */
        static Candidate startOf(Lane lane) {
            return new Candidate(new CardId(""), lane, -1, 0, 0, 0);
        }

        Candidate justAfter() {
            return new Candidate(id, lane, urgency, position, number + 1, readyAt);
        }
    }

    static final Sql.Row<Candidate> CANDIDATE = row -> new Candidate(
            new CardId(row.getString(1)),
            new Lane(row.getString(2), new BoardId(row.getString(3)), row.getInt(4)),
            row.getInt(5),
            row.getLong(6),
            row.getLong(7),
            row.getLong(8));
    static final String SELECT =
            "SELECT id, assignee, board, kind, urgency, position, number, ready_at FROM guard_cards WHERE ready_at <= ? AND ";
    static final String ORDER = " ORDER BY assignee, board, kind, urgency, position, number";
    private static final Lane BEFORE_ALL = new Lane("", new BoardId(""), -1);

    private final Sql sql;
    private final GuardCache cache;
    private final long now;
    private final List<String> labelKeys;
    private final PriorityQueue<Candidate> candidates;

    ReadyQueue(Sql sql, GuardCache cache, long now, List<String> labels, ToIntFunction<String> turnOfAssignee) {
        this.cache = cache;
        this.sql = sql;
        this.now = now;
        this.labelKeys = LabelGuards.keysToSeek(labels);
        this.candidates = new PriorityQueue<>(
                Comparator.<Candidate>comparingInt(candidate -> turnOfAssignee.applyAsInt(candidate.lane.assignee))
                        .thenComparingInt(Candidate::urgency)
                        .thenComparingLong(Candidate::position)
                        .thenComparingLong(Candidate::number));
    }

    ReadyQueue over(@Nullable BoardId board, @Nullable List<String> assignees, BoardAccess boards) {
        Stream<Candidate> allowed = assignees == null
                ? allHeads().filter(head -> board == null || board.equals(head.lane.board))
                : assignees.stream().flatMap(assignee -> headsOf(GuardKey.of(assignee), board));
        Stream<Candidate> heads = allowed.filter(head -> boards.includes(head.lane.board.value()));
        if (labelKeys.isEmpty()) {
            heads.forEach(candidates::add);
        } else {
            heads.map(head -> new Lane(head.lane.assignee, head.lane.board, 0))
                    .distinct()
                    .forEach(lane -> advance(Candidate.startOf(lane)));
        }
        return this;
    }

    private Stream<Candidate> allHeads() {
        return hop(last -> sql.first(
                SELECT + "(assignee, board, kind) >= (?, ?, ?)" + ORDER + " LIMIT 1",
                CANDIDATE,
                now,
                last.assignee,
                last.board.value(),
                last.kind + 1));
    }

    private Stream<Candidate> headsOf(String assignee, @Nullable BoardId board) {
        return hop(last -> cache.firstReady(
                        Candidate.startOf(new Lane(assignee, requireNonNullElse(board, last.board), last.kind + 1)),
                        now)
                .filter(head -> board == null || board.equals(head.lane.board)));
    }

    /** Hops through the index from the first card of one lane to that of the next. */
    private static Stream<Candidate> hop(Function<Lane, Optional<Candidate>> next) {
        return Stream.iterate(next.apply(BEFORE_ALL), Optional::isPresent, last -> next.apply(last.orElseThrow().lane))
                .map(Optional::orElseThrow);
    }

    /** The lanes that have a card left. */
    public List<Lane> lanes() {
        return candidates.stream().map(Candidate::lane).toList();
    }

    /** Takes the first card. Its lane is left out from then on, unless it is given to {@link #advance}. */
    public @Nullable Candidate poll() {
        return candidates.poll();
    }

    /** Leaves out this card, and those before it in its lane. */
    public void skipThrough(Candidate passed) {
        if (candidates.removeIf(head -> head.lane.equals(passed.lane))) {
            advance(passed);
        }
    }

    /** Offers the card that follows this one in its lane. */
    public void advance(Candidate taken) {
        Optional<Candidate> next = labelKeys.isEmpty()
                ? cache.firstReady(taken.justAfter(), now).filter(card -> card.lane.equals(taken.lane))
                : nextWithAllLabels(taken);
        next.ifPresent(candidates::add);
    }

    /** Seeks under each key in turn, from the card that the key before it gave, until all give the same card. */
    private Optional<Candidate> nextWithAllLabels(Candidate taken) {
        Optional<Candidate> found = seekLabelled(labelKeys.get(0), taken, taken.number + 1);
        for (int turn = 1, agreeing = 1; found.isPresent() && agreeing < labelKeys.size(); turn++) {
            Optional<Candidate> next =
                    seekLabelled(labelKeys.get(turn % labelKeys.size()), found.get(), found.get().number);
            agreeing = next.equals(found) ? agreeing + 1 : 1;
            found = next;
        }
        return found;
    }

    private Optional<Candidate> seekLabelled(String key, Candidate from, long firstNumber) {
        return sql.first(
                """
                SELECT id, assignee, board, 0, urgency, position, number, ready_at FROM guard_labels
                WHERE labels = ? AND assignee = ? AND board = ? AND (urgency, position, number) >= (?, ?, ?) AND ready_at <= ?
                ORDER BY urgency, position, number LIMIT 1""",
                CANDIDATE,
                key,
                from.lane.assignee,
                from.lane.board.value(),
                from.urgency,
                from.position,
                firstNumber,
                now);
    }
}
