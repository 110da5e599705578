package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.board.Policy;
import java.util.Optional;

/** Returns the name of the repository on which a board's cards work, if it has one. */
public record FindRepository(BoardId board) implements Command<Optional<String>> {
    @Override
    public Optional<String> run(Call call) {
        return Optional.ofNullable(call.policy(board)).map(Policy::repository);
    }
}
