package dev.workboard.cli.card;

import static dev.workboard.client.Rpc.params;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.cli.subcommand.ClientCommand;
import dev.workboard.client.Backend;
import dev.workboard.client.Rpcs;
import java.util.List;
import picocli.CommandLine.Command;

@Command(description = "List the boards.")
public final class BoardsCommand extends ClientCommand {
    @Override
    protected void run(Backend backend) {
        print(
                backend.call(Rpcs.BOARDS, params()),
                boards -> terminal.printTable(boards.stream()
                        .map(board -> List.of(
                                board.id().value(),
                                board.tally().active() + " active",
                                board.tally().archived() + " archived",
                                requireNonNullElse(board.settings().name(), "")
                                        + (board.dispatchesByItself() ? " (auto-dispatch)" : "")
                                        + (board.archivedAt() != null ? " (archived)" : "")))
                        .toList()));
    }
}
