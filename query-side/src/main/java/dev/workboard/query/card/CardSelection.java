package dev.workboard.query.card;

import dev.workboard.domain.Json;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Priority;
import dev.workboard.domain.card.Status;
import dev.workboard.query.Lookup;
import dev.workboard.query.Where;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which of a board's cards a list shows.
 *
 * @param statuses empty for all
 * @param agentId empty for the cards that have no agent
 */
public record CardSelection(
        List<Status> statuses,
        @Nullable Boolean archived,
        @Nullable String agentId,
        @Nullable Priority priority,
        @Nullable CardId partOf,
        @Nullable List<String> ids,
        TextSearch search) {
    public static final CardSelection ALL = new CardSelection(List.of(), null, null, null, null, null, TextSearch.NONE);

    /** Returns the conditions that {@code cards} and {@code card_counts} have in common. */
    private Where columns(@Nullable BoardId board) {
        return new Where()
                .and("board = ?", board)
                .and("archived = ?", archived == null ? null : archived ? 1 : 0)
                .andAmong("status", statuses)
                .and("".equals(agentId) ? "coalesce(agent, '') = ?" : "agent = ?", agentId);
    }

    Where where(@Nullable BoardId board, long wanted, Lookup views) {
        return search.addTo(
                columns(board)
                        .and("priority = ?", priority)
                        .and("part_of = ?", partOf)
                        .and(
                                "id IN (SELECT value FROM json_each(?))",
                                ids == null ? null : Json.MAPPER.writeValueAsString(ids)),
                wanted,
                views);
    }

    long count(@Nullable BoardId board, Lookup views) {
        boolean summed = priority == null && partOf == null && ids == null && search.equals(TextSearch.NONE);
        Where where = summed ? columns(board) : where(board, 1000, views);
        return views.sql()
                .number(
                        (summed ? "SELECT sum(cards) FROM card_counts" : "SELECT count(*) FROM cards") + where,
                        where.arguments());
    }
}
