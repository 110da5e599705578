package dev.workboard.command.session;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardEvent.SessionPinned;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.session.SessionsSpec;
import java.util.List;

/** Keeps a session in a column of a Sessions board, whatever the rules say. */
public record PinSession(BoardId id, String sessionKey, String columnId) implements Command<Board> {
    @Override
    public Board run(Call call) {
        SessionsSpec spec = Board.specOf(id, call.findBoard(id));
        if (!spec.hasColumn(columnId)) {
            throw Refusal.notFound(Refusal.Reason.COLUMN_NOT_FOUND, "column on this board", columnId);
        }
        if (call.sessions()
                .find(sessionKey)
                .filter(session -> spec.shownUntil(session) >= call.now())
                .isEmpty()) {
            throw new Refusal(
                    Refusal.Reason.SESSION_NOT_SHOWN,
                    "The board does not show the session " + sessionKey + ". Read the board for those that it does.");
        }
        return requireNonNull(call.write(Board.STREAM, id.value(), List.of(new SessionPinned(sessionKey, columnId))));
    }
}
