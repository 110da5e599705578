package dev.workboard.command.guard;

import dev.workboard.domain.Json;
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
 * The cards that are ready, or would settle to it, in dispatch order: by priority, position and creation. The cards of
 * one assignee on one board form a lane. The queue merges the lanes, so that a busy agent's whole backlog can be passed
 * over at once.
 */
public final class ReadyQueue {
    /** The next card of a lane, with what it is ordered by. */
    public record Candidate(CardId id, String assignee, BoardId board, int urgency, long position, long number) {}

    private static final Sql.Row<Candidate> CANDIDATE = row -> new Candidate(
            new CardId(row.getString(1)),
            row.getString(2),
            new BoardId(row.getString(3)),
            row.getInt(4),
            row.getLong(5),
            row.getLong(6));
    private static final String SELECT =
            "SELECT id, assignee, board, urgency, position, number FROM guard_cards WHERE ready_at IS NOT NULL AND ";
    private static final String FIRST = " ORDER BY assignee, board, urgency, position, number LIMIT 1";

    private final Sql sql;
    private final long now;
    private final @Nullable String labelJson;
    private final PriorityQueue<Candidate> candidates;

    ReadyQueue(Sql sql, long now, @Nullable String label, ToIntFunction<String> turnOfAssignee) {
        this.sql = sql;
        this.now = now;
        this.labelJson = label == null ? null : Json.MAPPER.writeValueAsString(label);
        this.candidates = new PriorityQueue<>(
                Comparator.<Candidate>comparingInt(candidate -> turnOfAssignee.applyAsInt(candidate.assignee))
                        .thenComparingInt(Candidate::urgency)
                        .thenComparingLong(Candidate::position)
                        .thenComparingLong(Candidate::number));
    }

    ReadyQueue over(@Nullable BoardId board, @Nullable List<String> assignees) {
        for (String assignee : assignees == null ? assignees() : assignees) {
            for (BoardId lane : board == null ? boardsOf(assignee) : List.of(board)) {
                advance(new Candidate(new CardId(""), assignee, lane, -1, 0, 0));
            }
        }
        return this;
    }

    private List<String> assignees() {
        return distinct(after ->
                sql.first(SELECT + "assignee > ?" + FIRST, CANDIDATE, after).map(Candidate::assignee));
    }

    private List<BoardId> boardsOf(String assignee) {
        return distinct(after -> sql.first(SELECT + "assignee = ? AND board > ?" + FIRST, CANDIDATE, assignee, after)
                        .map(candidate -> candidate.board.value()))
                .stream()
                .map(BoardId::new)
                .toList();
    }

    /** Hops through an index from one value to the next, where DISTINCT would read every row. */
    private static List<String> distinct(Function<String, Optional<String>> next) {
        return Stream.iterate(next.apply(""), Optional::isPresent, last -> next.apply(last.orElseThrow()))
                .map(Optional::orElseThrow)
                .toList();
    }

    /** Takes the first card. Its lane is left out from then on, unless it is given to {@link #advance}. */
    public @Nullable Candidate poll() {
        return candidates.poll();
    }

    /** Offers the card that follows this one in its lane. */
    public void advance(Candidate taken) {
        sql.first(
                        SELECT
                                + "assignee = ? AND board = ? AND (urgency, position, number) > (?, ?, ?) AND ready_at <= ? AND coalesce(replace(labels, ?, '') <> labels, TRUE)"
                                + FIRST,
                        CANDIDATE,
                        taken.assignee,
                        taken.board.value(),
                        taken.urgency,
                        taken.position,
                        taken.number,
                        now,
                        labelJson)
                .ifPresent(candidates::add);
    }
}
