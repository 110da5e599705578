package dev.workboard.cli.card;

import static dev.workboard.cli.backend.Params.params;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.subcommand.ClientCommand;
import java.util.List;
import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;

@Command(description = "List the boards.")
public final class BoardsCommand extends ClientCommand {
    @Override
    protected void run(Backend backend) {
        JsonNode answer = backend.call("workboard.boards.list", params());
        print(
                answer,
                () -> terminal.printTable(answer.path("boards")
                        .valueStream()
                        .map(board -> List.of(
                                board.path("id").asString(),
                                board.path("active").asLong() + " active",
                                board.path("archived").asLong() + " archived",
                                board.path("name").asString("")
                                        + (board.at("/orchestration/autoDispatch")
                                                        .asBoolean(false)
                                                ? " (auto-dispatch)"
                                                : "")
                                        + (board.has("archivedAt") ? " (archived)" : "")))
                        .toList()));
    }
}
