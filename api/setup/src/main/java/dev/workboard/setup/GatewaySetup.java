package dev.workboard.setup;

import static dev.workboard.client.Rpc.params;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.client.Backend;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.Rpcs;
import dev.workboard.domain.access.AccessKey;
import dev.workboard.openclaw.GatewayLink;
import dev.workboard.openclaw.LinkStatus;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Links to a Gateway, waits until it has approved this device, and prints what its agents need to reach our tools. */
public record GatewaySetup(Backend backend, Consumer<String> out) {
    private static final Duration ASK_EVERY = Duration.ofSeconds(2);

    /** Asks for the link until the Gateway has approved it or the patience runs out, and returns the link's status. */
    public LinkStatus link(ObjectNode request, Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        String told = "";
        while (true) {
            LinkStatus link = backend.read(Rpcs.LINK, request);
            boolean pairing = link.state() == LinkStatus.State.PAIRING;
            String message = requireNonNullElse(link.message(), "");
            if (link.state() == LinkStatus.State.CONNECTED) {
                out.accept("Linked to " + link.url() + ". " + message);
                return link;
            }
            if (!pairing || System.nanoTime() >= deadline) {
                throw new CommandFailure(message + (pairing ? "; then run this command again." : ""), null);
            }
            if (!message.equals(told)) {
                out.accept(message);
                told = message;
            }
            LockSupport.parkNanos(ASK_EVERY.toNanos());
        }
    }

    /**
     * Returns the MCP entries for the Gateway's configuration. An MCP call does not say which agent makes it, so each
     * agent gets an entry and a key of its own, and is denied the other agents' entries.
     */
    public JsonNode mcpEntries(List<String> agents, String mcpUrl, boolean newKeys) {
        List<String> existing =
                backend.read(Rpcs.KEYS, params()).stream().map(AccessKey::name).toList();
        ObjectNode config = params();
        for (String agent : agents) {
            String server = GatewayLink.mcpServerOf(agent);
            ObjectNode entry = config.withObjectProperty("mcp")
                    .withObjectProperty("servers")
                    .putObject(server)
                    .put("url", mcpUrl)
                    .put("transport", "streamable-http");
            if (existing.contains(server) && newKeys) {
                backend.call(Rpcs.REVOKE_KEY, params().put("name", server));
            }
            if (existing.contains(server) && !newKeys) {
                out.accept("The key " + server
                        + " exists and cannot be shown again, so its entry has no headers. --new-keys replaces it.");
            } else {
                entry.putObject("headers")
                        .put(
                                "Authorization",
                                "Bearer "
                                        + backend.read(
                                                        Rpcs.CREATE_KEY,
                                                        params().put("name", server)
                                                                .put("agentId", agent))
                                                .token());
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
