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

    /** The card's whole id, even if it was deleted. */
    String anyId(Backend backend) {
        return backend.toolsOnly()
                ? (card.length() >= 36 ? card : idOf(backend, card))
                : backend.call("workboard.cards.resolveId", params().put("prefix", card))
                        .path("id")
                        .asString();
    }

    static String idOf(Backend backend, String prefix) {
        return find(backend, prefix).path("card").path("id").asString();
    }
}
