package dev.workboard.cli.link;

import static dev.workboard.cli.backend.Params.params;

import dev.workboard.cli.backend.Backend;
import dev.workboard.cli.terminal.CommandFailure;
import dev.workboard.cli.terminal.Terminal;
import dev.workboard.openclaw.GatewayLink;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Links to a Gateway, waits until it has approved this device, and prints what its agents need to reach our tools. */
record GatewaySetup(Backend backend, Terminal terminal) {
    private static final Duration ASK_EVERY = Duration.ofSeconds(2);

    /** Asks for the link until the Gateway has approved it or the patience runs out, and returns the link's status. */
    JsonNode link(ObjectNode request, Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        String told = "";
        while (true) {
            JsonNode link = backend.call("workboard.gateway.link", request);
            String state = link.path("state").asString();
            String message = link.path("message").asString("");
            if (state.equals("connected")) {
                terminal.report("Linked to " + link.path("url").asString() + ". " + message);
                return link;
            }
            if (!state.equals("pairing") || System.nanoTime() >= deadline) {
                throw new CommandFailure(
                        message + (state.equals("pairing") ? "; then run this command again." : ""), null);
            }
            if (!message.equals(told)) {
                terminal.report(message);
                told = message;
            }
            LockSupport.parkNanos(ASK_EVERY.toNanos());
        }
    }

    /**
     * Returns the MCP entries for the Gateway's configuration. An MCP call does not say which agent makes it, so each
     * agent gets an entry and a key of its own, and is denied the other agents' entries.
     */
    JsonNode mcpEntries(List<String> agents, String mcpUrl, boolean newKeys) {
        List<String> existing = backend.call("workboard.keys.list", params())
                .path("keys")
                .valueStream()
                .map(key -> key.path("name").asString())
                .toList();
        ObjectNode config = params();
        for (String agent : agents) {
            String server = GatewayLink.mcpServerOf(agent);
            ObjectNode entry = config.withObjectProperty("mcp")
                    .withObjectProperty("servers")
                    .putObject(server)
                    .put("url", mcpUrl)
                    .put("transport", "streamable-http");
            if (existing.contains(server) && newKeys) {
                backend.call("workboard.keys.revoke", params().put("name", server));
            }
            if (existing.contains(server) && !newKeys) {
                terminal.report("The key " + server
                        + " exists and cannot be shown again, so its entry has no headers. --new-keys replaces it.");
            } else {
                entry.putObject("headers")
                        .put(
                                "Authorization",
                                "Bearer "
                                        + backend.call(
                                                        "workboard.keys.create",
                                                        params().put("name", server)
                                                                .put("agentId", agent))
                                                .path("token")
                                                .asString());
            }
            ArrayNode denied = config.withObjectProperty("agents")
                    .withObjectProperty("entries")
                    .putObject(agent)
                    .putObject("tools")
                    .putArray("deny");
            agents.stream()
                    .filter(other -> !other.equals(agent))
                    .forEach(other -> denied.add(GatewayLink.mcpServerOf(other) + "__*"));
        }
        return config;
    }
}
