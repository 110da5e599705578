package dev.workboard.command.session;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardEvent;
import dev.workboard.domain.board.BoardId;
import java.util.List;

/** Lets a Sessions board's rules place a session again. */
public record UnpinSession(BoardId id, String sessionKey) implements Command<Board> {
    @Override
    public Board run(Call call) {
        Board board = call.findBoard(id);
        Board.specOf(id, board);
        return requireNonNull(
                requireNonNull(board).pins().containsKey(sessionKey)
                        ? call.write(Board.STREAM, id.value(), List.of(new BoardEvent.SessionUnpinned(sessionKey)))
                        : board);
    }
}
