package dev.workboard.query.session;

import dev.workboard.domain.board.BoardId;
import dev.workboard.query.Lookup;
import dev.workboard.query.PreparedJson;
import dev.workboard.query.Query;
import org.jspecify.annotations.Nullable;

/** A Sessions board with its sessions in their columns, or word that nothing has changed since a revision. */
public record ReadSessionsBoard(
        SessionBoards boards,
        BoardId board,
        PeopleView view,
        @Nullable SessionsRevision since) implements Query<PreparedJson> {
    @Override
    public PreparedJson run(Lookup views) {
        return boards.read(views, board, view, since);
    }
}
