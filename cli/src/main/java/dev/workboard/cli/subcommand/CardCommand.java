package dev.workboard.cli.subcommand;

import static dev.workboard.cli.backend.Params.params;

import dev.workboard.cli.backend.Backend;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ObjectNode;

/** A command whose first argument names a card, by its id or by the start of it. */
public abstract class CardCommand extends ClientCommand {
    @Parameters(index = "0", paramLabel = "CARD", description = "The card's id, or enough of its start.")
    protected String card = "";

    /** Returns params with the card's whole id. When a worker names its own card, they also hold its claim token. */
    protected ObjectNode cardParams(Backend backend) {
        String id = idOf(backend, card);
        boolean own = id.equals(terminal.environment().get("WORKBOARD_CARD_ID"));
        return params().put("id", id).put("token", own ? terminal.environment().get("WORKBOARD_CLAIM_TOKEN") : null);
    }

    /** Returns the card's whole id, even if the card was deleted. */
    protected String idEvenIfDeleted(Backend backend) {
        return backend.toolsOnly()
                ? (card.length() >= 36 ? card : idOf(backend, card))
                : backend.call("workboard.cards.resolveId", params().put("prefix", card))
                        .path("id")
                        .asString();
    }

    public static String idOf(Backend backend, String prefix) {
        return find(backend, prefix).path("card").path("id").asString();
    }
}
