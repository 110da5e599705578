package dev.workboard.command.board;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.notification.Unsubscribe;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardEvent.BoardDeleted;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.board.Orchestration;
import java.util.List;

/**
 * Deletes an empty board and its subscriptions, and answers whether it was stored.
 *
 * @param byOperator whether the caller may do away with its automatic dispatch and limits
 */
public record DeleteBoard(BoardId id, boolean byOperator, boolean byAdmin) implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        Board board = call.findBoard(id);
        if (id.equals(BoardId.DEFAULT)) {
            throw new Refusal(Refusal.Reason.DEFAULT_BOARD, "The default board cannot be deleted.");
        }
        if (call.guards().cards().anyOn(id)) {
            throw new Refusal(
                    Refusal.Reason.BOARD_NOT_EMPTY,
                    "The board " + id
                            + " still holds cards, perhaps archived ones. Move or delete them first, or archive the board.");
        }
        if (!byOperator && !call.orchestration(id).hasSameOperatorSettings(Orchestration.NONE)) {
            throw new Refusal(
                    Refusal.Reason.NOT_PERMITTED,
                    "Only an operator can delete a board that has autoDispatch or limits.");
        }
        if (!byAdmin && call.policy(id) != null) {
            throw new Refusal(
                    Refusal.Reason.NOT_PERMITTED,
                    "Only an operator with operator.admin can delete a board that has a policy.");
        }
        call.guards()
                .subscriptionsTo(id)
                .forEach(subscription -> new Unsubscribe(subscription).run(call.acrossBoards()));
        if (board == null) {
            return false;
        }
        call.write(Board.STREAM, id.value(), List.of(new BoardDeleted()));
        return true;
    }
}
