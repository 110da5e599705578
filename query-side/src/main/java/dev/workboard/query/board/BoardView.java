package dev.workboard.query.board;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.board.BoardSettings;
import dev.workboard.domain.session.SessionsSpec;
import org.jspecify.annotations.Nullable;

/** A stored board in the protocol's shape. */
public record BoardView(
        BoardId id,
        Board.@Nullable Kind kind,
        @Nullable SessionsSpec sessions,
        @JsonUnwrapped BoardSettings settings,
        long createdAt,
        long updatedAt,
        @Nullable Long archivedAt,
        @Nullable PolicyView policy) {
    public static BoardView of(Board board) {
        return new BoardView(
                board.id(),
                board.sessions() == null ? null : Board.Kind.SESSIONS,
                board.sessions(),
                board.settings(),
                board.createdAt(),
                board.updatedAt(),
                board.archivedAt(),
                PolicyView.of(board.policy()));
    }
}
