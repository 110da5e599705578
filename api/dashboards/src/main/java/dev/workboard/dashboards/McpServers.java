package dev.workboard.dashboards;

import dev.workboard.concurrent.Scheduler;
import dev.workboard.concurrent.TaskQueue;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Unavailable;
import dev.workboard.node.config.Settings;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.spec.McpError;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Clients of the MCP servers that the operator has named. Each connects at its first use, and again after a failure. */
public final class McpServers implements AutoCloseable {
    public static final String APP_TYPE = "text/html;profile=mcp-app";

    private final Map<String, Settings.McpServer> configured;
    private final Map<String, McpConnection> clients = new ConcurrentHashMap<>();
    private final TaskQueue threads;
    private final Scheduler scheduler;

    McpServers(Map<String, Settings.McpServer> configured, Scheduler scheduler) {
        this.scheduler = scheduler;
        threads = scheduler.boundedQueue("MCP apps", 64, 0, "Too many calls to MCP servers are under way.");
        this.configured = configured;
    }

    public Settings.McpServer require(String name) {
        return Optional.ofNullable(configured.get(name))
                .orElseThrow(() -> new Refusal(
                        Refusal.Reason.MCP_SERVER_NOT_FOUND,
                        "There is no MCP server " + name + " under mcpServers in the settings. It has "
                                + new TreeSet<>(configured.keySet()) + "."));
    }

    public <T> CompletableFuture<T> use(String name, Function<McpSyncClient, T> work) {
        Settings.McpServer server = require(name);
        return CompletableFuture.supplyAsync(
                () -> {
                    McpConnection client = clients.compute(name, (same, old) -> {
                        if (old != null && old.hasEnded()) {
                            old.close();
                        }
                        return old == null || old.hasEnded() ? new McpConnection(server, scheduler) : old;
                    });
                    try {
                        return client.use(work);
                    } catch (Refusal refusal) {
                        throw refusal;
                    } catch (RuntimeException e) {
                        if (e instanceof McpError refused) {
                            throw new Refusal(
                                    Refusal.Reason.MCP_SERVER_REFUSED,
                                    "The MCP server " + name + " refused: " + refused.getMessage());
                        }
                        String why = client.explain(e);
                        if (clients.remove(name, client)) {
                            client.close();
                        }
                        throw new Unavailable("The MCP server " + name + " does not answer: " + why + ".", e);
                    }
                },
                threads);
    }

    @Override
    public void close() {
        threads.abort();
        clients.values().forEach(McpConnection::close);
    }
}
