package dev.workboard.query.history;

import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import dev.workboard.query.board.BoardSummary;
import java.util.List;

/** The boards as they were, with the counts that they had. */
public record ListPastBoards(PointInTime moment) implements Query<List<BoardSummary>> {
    @Override
    public List<BoardSummary> run(Lookup views) {
        return new StateAtPosition(views, moment).boards();
    }
}
