package dev.workboard.query.board;

import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Status;
import dev.workboard.query.Lookup;
import dev.workboard.query.Where;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts of cards. {@code byStatus} leaves out zeros, and includes archived cards. */
public record CardCounts(long total, long active, long archived, Map<Status, Long> byStatus) {
    private record Count(Status status, boolean archived, long cards) {}

    /** Counts the cards of one board, or of all if it is null. */
    public static CardCounts of(Lookup views, @Nullable BoardId board) {
        Where where = new Where().and("board = ?", board);
        Map<Status, Long> byStatus = new EnumMap<>(Status.class);
        long total = 0;
        long archived = 0;
        for (Count count : views.sql()
                .list(
                        "SELECT status, archived, sum(cards) FROM card_counts" + where + "GROUP BY status, archived",
                        row -> new Count(Status.ofCode(row.getInt(1)), row.getBoolean(2), row.getLong(3)),
                        where.arguments())) {
            byStatus.merge(count.status, count.cards, Long::sum);
            total += count.cards;
            archived += count.archived ? count.cards : 0;
        }
        return new CardCounts(total, total - archived, archived, byStatus);
    }
}
