package dev.workboard.command.board;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardId;
import org.jspecify.annotations.Nullable;

/**
 * Runs a command only if the board's settings are still those that the caller saw.
 *
 * @param expectedUpdatedAt when its settings last changed, or 0 for a board that is not stored
 */
public record IfBoardUnchanged(BoardId id, long expectedUpdatedAt, Command<Board> change) implements Command<Board> {
    /** Returns the command itself if the caller expects nothing. */
    public static Command<Board> guard(BoardId id, @Nullable Long expectedUpdatedAt, Command<Board> change) {
        return expectedUpdatedAt == null ? change : new IfBoardUnchanged(id, expectedUpdatedAt, change);
    }

    @Override
    public Board run(Call call) {
        Board board = call.findBoard(id);
        if (expectedUpdatedAt != (board == null ? 0 : board.updatedAt())) {
            throw new Refusal(
                    Refusal.Reason.BOARD_CHANGED,
                    expectedUpdatedAt == 0
                            ? "There is a board " + id + " already."
                            : "The board has changed since you read it. Look at it again, then retry with its new settingsUpdatedAt.");
        }
        return change.run(call);
    }
}
