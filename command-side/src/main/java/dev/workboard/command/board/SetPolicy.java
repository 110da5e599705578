package dev.workboard.command.board;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.gate.AdvanceChanges;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardEvent;
import dev.workboard.domain.board.Policy;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Stores a board, and changes its policy in the same call.
 *
 * @param change is given the present policy, and returns the new one; null stands for none
 */
public record SetPolicy(UpsertBoard upsert, UnaryOperator<@Nullable Policy> change) implements Command<Board> {
    @Override
    public Board run(Call call) {
        Board board = upsert.run(call);
        Policy policy = change.apply(board.policy());
        if (Objects.equals(policy, board.policy())) {
            return board;
        }
        call.requireCardsBoard(board.id());
        Board changed =
                requireNonNull(call.write(Board.STREAM, board.id().value(), List.of(new BoardEvent.PolicySet(policy))));
        new AdvanceChanges(board.id()).run(call);
        return changed;
    }
}
