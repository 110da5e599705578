package dev.workboard.query.session;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.board.BoardId;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.List;

/** The only Sessions board, for a tool that names none. */
public record FindOnlySessionsBoard() implements Query<BoardId> {
    @Override
    public BoardId run(Lookup views) {
        List<BoardId> all = new ListSessionsBoards().run(views);
        if (all.size() != 1) {
            throw all.isEmpty()
                    ? new Refusal(
                            Refusal.Reason.NOT_A_SESSIONS_BOARD,
                            "There is no Sessions board. Create one with board_create and kind sessions.")
                    : new Refusal(
                            Refusal.Reason.MISSING_PARAMETER,
                            "boardId",
                            "Give a boardId: the Sessions boards are " + all + ".");
        }
        return all.get(0);
    }
}
