package dev.workboard.cli;

import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ObjectNode;

/** A command on one card. */
abstract class CardCommand extends ClientCommand {
    @Parameters(index = "0", paramLabel = "CARD", description = "The card's id, or enough of its start.")
    String card = "";

    /** Params that hold the card's whole id; and in a worker, on its own card, the claim token. */
    ObjectNode onCard(Backend backend) {
        String id = idOf(backend, card);
        boolean own = id.equals(terminal.environment().get("WORKBOARD_CARD_ID"));
        return params().put("id", id).put("token", own ? terminal.environment().get("WORKBOARD_CLAIM_TOKEN") : null);
    }

    static String idOf(Backend backend, String prefix) {
        return find(backend, prefix).path("card").path("id").asString();
    }
}
