package dev.workboard.query.board;

import dev.workboard.domain.board.Board;
import dev.workboard.projection.StateTable;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.List;

/** The boards that dispatch their cards by themselves. */
public record ListAutomaticBoards() implements Query<List<Board>> {
    @Override
    public List<Board> run(Lookup views) {
        return StateTable.BOARDS.all(views.sql()).stream()
                .filter(board -> board.autoDispatch().isPresent())
                .toList();
    }
}
