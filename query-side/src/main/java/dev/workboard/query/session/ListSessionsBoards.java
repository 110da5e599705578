package dev.workboard.query.session;

import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardId;
import dev.workboard.projection.StateTable;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.List;

/** The ids of the Sessions boards. */
public record ListSessionsBoards() implements Query<List<BoardId>> {
    @Override
    public List<BoardId> run(Lookup views) {
        return StateTable.BOARDS.all(views.sql()).stream()
                .filter(board -> board.sessions() != null)
                .map(Board::id)
                .toList();
    }
}
