package dev.workboard.cli;

import picocli.CommandLine.Parameters;
import tools.jackson.databind.node.ObjectNode;

/** A command on one card. */
abstract class CardCommand extends ClientCommand {
    @Parameters(index = "0", paramLabel = "CARD", description = "The card's id, or enough of its start.")
    String card = "";

    /** Params that hold the card's whole id. */
    ObjectNode onCard(Backend backend) {
        return params().put("id", idOf(backend, card));
    }

    static String idOf(Backend backend, String prefix) {
        return find(backend, prefix).path("card").path("id").asString();
    }
}
