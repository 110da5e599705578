package dev.workboard.query.card;

import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Status;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import dev.workboard.query.Where;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first cards that pass the filters, in card order. */
public record FindCards(
        @Nullable BoardId board,
        @Nullable Status status,
        @Nullable String agentId,
        @Nullable String tenant,
        @Nullable CardId partOf,
        boolean includeArchived,
        int limit)
        implements Query<List<CardRow>> {
    @Override
    public List<CardRow> run(Lookup views) {
        return first(limit, where(), views);
    }

    Where where() {
        return new Where()
                .and("board = ?", board)
                .and("status = ?", status)
                .and("agent = ?", agentId)
                .and("tenant = ?", tenant)
                .and("part_of = ?", partOf)
                .and("archived = ?", includeArchived ? null : 0);
    }

    /** Each card is cut down to its row as it is read, since whole cards can be large. */
    static List<CardRow> first(int limit, Where where, Lookup views) {
        return views.sql()
                .list(
                        "SELECT id FROM cards" + where + "ORDER BY status, position, number LIMIT ?",
                        row -> CardRow.of(views.card(new CardId(row.getString(1)))),
                        where.arguments(limit));
    }
}
