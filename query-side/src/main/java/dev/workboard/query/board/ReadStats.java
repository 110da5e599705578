package dev.workboard.query.board;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Status;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import dev.workboard.query.Where;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The state of the queue, on one board or on all. */
public record ReadStats(@Nullable BoardId board) implements Query<ReadStats.Stats> {
    public record Stats(
            String id,
            @JsonUnwrapped CardCounts tally,
            Map<String, Long> byAgent,
            @Nullable Long oldestReadyAgeMs,
            @Nullable Long updatedAt) {}

    @Override
    public Stats run(Lookup views) {
        Where where = new Where().and("board = ?", board);
        Map<String, Long> byAgent = new TreeMap<>();
        views.sql()
                .list(
                        "SELECT agent, sum(cards) FROM card_counts" + where + "GROUP BY agent",
                        row -> Map.entry(row.getString(1), row.getLong(2)),
                        where.arguments())
                .forEach(count -> byAgent.merge(
                        count.getKey().isEmpty() ? "(default)" : count.getKey(), count.getValue(), Long::sum));
        List<BoardId> boards = board == null ? ListBoards.withCards(views) : List.of(board);
        Long oldestReadyAge = boards.stream()
                .map(id -> oldestReady(views, id))
                .filter(time -> time > 0)
                .min(Long::compare)
                .map(time -> Math.max(0, views.now() - time))
                .orElse(null);
        Long updatedAt = boards.stream()
                .map(id -> ListBoards.latestCardUpdate(views, id))
                .filter(time -> time > 0)
                .max(Long::compare)
                .orElse(null);
        return new Stats(
                board == null ? "all" : board.value(), CardCounts.of(views, board), byAgent, oldestReadyAge, updatedAt);
    }

    private static long oldestReady(Lookup views, BoardId id) {
        // Only the table itself can be told which index to use, so the limit is applied here.
        return !views.boards().includes(id.value())
                ? 0
                : views.sql()
                        .number(
                                "SELECT min(updated_at) FROM main.cards INDEXED BY cards_ready WHERE board = ? AND status = "
                                        + Status.READY.code() + " AND archived = 0",
                                id.value());
    }
}
