package dev.workboard.cli.backend;

import static dev.workboard.cli.backend.Params.params;

import dev.workboard.cli.terminal.CommandFailure;
import dev.workboard.protocol.AllOperations;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** An agent key may call only tools. This class finds the tools that do what the commands' methods do. */
public final class AgentKeyCalls {
    private static final int WHOLE_ID_LENGTH = 36;

    private AgentKeyCalls() {}

    static String toolFor(String method) {
        return AllOperations.DECLARED.isTool(method)
                ? method
                : AllOperations.DECLARED
                        .toolFor(method)
                        .orElseThrow(() -> new CommandFailure(
                                "An agent key can call only tools, and no tool does what " + method + " does.", null));
    }

    /** Lists the cards as short rows, from all of the tool's pages. */
    public static JsonNode list(Backend backend, ObjectNode filters) {
        ObjectNode all = params();
        ArrayNode cards = all.putArray("cards");
        filters.put("limit", 200);
        do {
            JsonNode page = backend.useTool("workboard_list", null, filters);
            page.path("cards").forEach(cards::add);
            filters.put("cursor", page.path("nextCursor").stringValue(null));
        } while (filters.hasNonNull("cursor"));
        return all;
    }

    public static JsonNode find(Backend backend, String prefix) {
        List<String> matching = prefix.length() >= WHOLE_ID_LENGTH
                ? List.of(prefix)
                : list(backend, params().put("includeArchived", true))
                        .path("cards")
                        .valueStream()
                        .map(row -> row.path("id").asString())
                        .filter(id -> id.startsWith(prefix))
                        .toList();
        if (matching.size() != 1) {
            throw new CommandFailure("No single card's id starts with " + prefix + ". Give the whole id.", null);
        }
        return ((ObjectNode) backend.useTool("workboard_read", null, params().put("id", matching.get(0))))
                .retain("card");
    }
}
