package dev.workboard.cli.gate;

import static dev.workboard.client.Rpc.params;

import dev.workboard.client.Backend;
import dev.workboard.client.CardFinder;
import dev.workboard.client.CardSummary;
import dev.workboard.client.Rpcs;
import dev.workboard.client.temporary.ServerLease;
import dev.workboard.domain.card.Status;
import dev.workboard.query.board.BoardSummary;
import dev.workboard.setup.checkout.BoardResolver;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Follow a card or a plan to its end, as run does. If no server runs, it serves for that long. It exits with 0 only if the card is done.")
public final class FollowCommand extends FollowingCommand {
    @Parameters(index = "0", paramLabel = "CARD", description = "The card's id, or enough of its start.")
    String prefix = "";

    @Override
    void run(ServerLease lease) {
        CardSummary card;
        BoardSummary board;
        try (Backend backend = lease.connect()) {
            card = CardFinder.summaryOf(backend.call(Rpcs.RESOLVE, params().put("prefix", prefix)));
            BoardResolver boards = BoardResolver.of(backend);
            board = boards.board(card.board());
            boards.describe(board).forEach(terminal::print);
            if (card.is(Status.DONE)) {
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
