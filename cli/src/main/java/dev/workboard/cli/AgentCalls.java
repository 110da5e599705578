package dev.workboard.cli;

import dev.workboard.protocol.AllOperations;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What the CLI does in place of methods when it holds an agent key. */
final class AgentCalls {
    private static final int WHOLE_ID = 36;

    private AgentCalls() {}

    static String toolFor(String method) {
        return AllOperations.DECLARED.isTool(method)
                ? method
                : AllOperations.DECLARED
                        .toolFor(method)
                        .orElseThrow(() -> new Problem(
                                "An agent key can call only tools, and no tool does what " + method + " does.", null));
    }

    /** The first 200 cards as rows, which is as many as the tool gives. */
    static JsonNode list(Backend backend, ObjectNode filters) {
        return backend.useTool("workboard_list", null, filters.put("limit", 200));
    }

    static JsonNode find(Backend backend, String prefix) {
        List<String> matching = prefix.length() >= WHOLE_ID
                ? List.of(prefix)
                : list(backend, ClientCommand.params().put("includeArchived", true))
                        .path("cards")
                        .valueStream()
                        .map(row -> row.path("id").asString())
                        .filter(id -> id.startsWith(prefix))
                        .toList();
        if (matching.size() != 1) {
            throw new Problem("No single card's id starts with " + prefix + ". Give the whole id.", null);
        }
        return ((ObjectNode) backend.useTool(
                        "workboard_read", null, ClientCommand.params().put("id", matching.get(0))))
                .retain("card");
    }
}
