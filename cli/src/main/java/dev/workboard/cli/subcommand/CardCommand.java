package dev.workboard.cli.subcommand;

import static dev.workboard.client.Rpc.params;

import dev.workboard.client.Backend;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ObjectNode;

/** A command whose first argument names a card, by its id or by the start of it. */
public abstract class CardCommand extends ClientCommand {
    @Parameters(index = "0", paramLabel = "CARD", description = "The card's id, or enough of its start.")
    protected String card = "";

    /** Returns params with the card's whole id. When a worker names its own card, they also hold its claim token. */
    protected ObjectNode cardParams(Backend backend) {
        String id = backend.cards().idOf(card);
        boolean own = id.equals(terminal.environment().get("WORKBOARD_CARD_ID"));
        return params().put("id", id).put("token", own ? terminal.environment().get("WORKBOARD_CLAIM_TOKEN") : null);
    }
}
