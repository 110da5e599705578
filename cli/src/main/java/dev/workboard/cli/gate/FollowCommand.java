package dev.workboard.cli.gate;

import static dev.workboard.cli.backend.Params.params;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.backend.ServerLease;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(
        description =
                "Follow a card or a plan to its end, as run does. If no server runs, it serves for that long. It exits with 0 only if the card is done.")
public final class FollowCommand extends FollowingCommand {
    @Parameters(index = "0", paramLabel = "CARD", description = "The card's id, or enough of its start.")
    String prefix = "";

    @Override
    void run(ServerLease lease) {
        JsonNode card;
        JsonNode board;
        try (Backend backend = lease.connect()) {
            card = backend.call("workboard.cards.resolve", params().put("prefix", prefix))
                    .path("card");
            Destinations destinations = Destinations.of(backend);
            board = destinations.board(card.at("/metadata/automation/boardId").asString("default"));
            destinations.describe(board).forEach(terminal::print);
            if (card.path("status").asString().equals("done")) {
                // A server would have nothing to do for this card, and would start other cards.
                follow(lease, backend, board, card);
                return;
            }
            requireGit(backend, board);
        }
        try (Backend backend = serve(lease)) {
            follow(lease, backend, board, card);
        }
    }
}
