package dev.workboard.query.card;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Status;
import dev.workboard.query.Lookup;
import dev.workboard.query.PreparedJson;
import dev.workboard.query.Query;
import dev.workboard.query.Where;
import dev.workboard.query.board.ListBoards;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The selected cards of one board or of all, from a cursor on. Without a limit, the page holds all of them. */
public record ListCardPage(
        CardLists lists,
        @Nullable BoardId board,
        CardSelection selection,
        @Nullable String cursor,
        @Nullable Integer limit)
        implements Query<PreparedJson> {
    public record Rest(
            @JsonUnwrapped CardLists.Rest list,
            long total,
            @Nullable String nextCursor) {}

    @Override
    public PreparedJson run(Lookup views) {
        long total = selection.count(board, views);
        long most = limit == null ? total : limit;
        Where where = CardCursor.after(cursor, selection.where(board, most, views));
        List<String> lastAndNext = limit == null || total <= limit
                ? List.of()
                : views.sql()
                        .list(
                                "SELECT id FROM cards" + where + "ORDER BY status, position, number LIMIT 2 OFFSET ?",
                                row -> row.getString(1),
                                where.arguments(most - 1));
        return lists.listing(
                views,
                where,
                most,
                new Rest(
                        new CardLists.Rest(
                                new ListBoards().run(views), List.of(Status.values()), lists.revisionOf(views, board)),
                        total,
                        lastAndNext.size() < 2 ? null : CardCursor.at(views.card(new CardId(lastAndNext.get(0))))));
    }
}
