package dev.workboard.cli.subcommand;

import static dev.workboard.cli.backend.Params.params;

import dev.workboard.cli.backend.Backend;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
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

    /** Returns the short rows of all of a card's parts. */
    public static List<JsonNode> partsOf(Backend backend, String whole) {
        List<JsonNode> parts = new ArrayList<>();
        ObjectNode query = params().put("partOf", whole).put("limit", 200);
        do {
            JsonNode page = backend.call("workboard.cards.search", query);
            page.path("cards").forEach(parts::add);
            query.put("cursor", page.path("nextCursor").stringValue(null));
        } while (query.hasNonNull("cursor"));
        return parts;
    }

    public static String idOf(Backend backend, String prefix) {
        return find(backend, prefix).path("card").path("id").asString();
    }
}
