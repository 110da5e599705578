package dev.workboard.query.board;

import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardId;
import dev.workboard.projection.StateTable;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The default board, then by id every board that is stored or holds a card. */
public record ListBoards() implements Query<List<BoardSummary>> {
    @Override
    public List<BoardSummary> run(Lookup views) {
        Map<BoardId, Board> stored =
                StateTable.BOARDS.all(views.sql()).stream().collect(Collectors.toMap(Board::id, board -> board));
        return BoardSummary.ids(stored.keySet(), withCards(views)).stream()
                .filter(id -> views.boards().includes(id.value()))
                .map(id -> BoardSummary.of(id, stored.get(id), CardCounts.of(views, id), latestCardUpdate(views, id)))
                .toList();
    }

    static List<BoardId> withCards(Lookup views) {
        return views.sql().list("SELECT DISTINCT board FROM card_counts", row -> new BoardId(row.getString(1)));
    }

    static long latestCardUpdate(Lookup views, BoardId board) {
        return views.sql().number("SELECT max(updated_at) FROM cards WHERE board = ?", board.value());
    }
}
