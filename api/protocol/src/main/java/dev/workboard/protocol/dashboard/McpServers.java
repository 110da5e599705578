package dev.workboard.protocol.dashboard;

import static java.util.Objects.requireNonNull;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.Unavailable;
import dev.workboard.node.Version;
import dev.workboard.node.config.Settings;
import dev.workboard.protocol.mcp.McpTools;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** Clients of the MCP servers that the operator has named. Each connects at its first use, and again after a failure. */
final class McpServers implements AutoCloseable {
    static final String APP_TYPE = "text/html;profile=mcp-app";
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private final Map<String, Settings.McpServer> configured;
    private final Map<String, McpSyncClient> clients = new ConcurrentHashMap<>();
    private final ExecutorService threads = new ThreadPoolExecutor(
            0,
            64,
            1,
            TimeUnit.MINUTES,
            new SynchronousQueue<>(),
            task -> new Thread(task, "workboard-mcp-app"),
            (task, pool) -> {
                throw new Unavailable("Too many calls to MCP servers are under way.", null);
            });

    McpServers(Map<String, Settings.McpServer> configured) {
        this.configured = configured;
    }

    Settings.McpServer require(String name) {
        return Optional.ofNullable(configured.get(name))
                .orElseThrow(() -> new Refusal(
                        Refusal.Reason.MCP_SERVER_NOT_FOUND,
                        "There is no MCP server " + name + " under mcpServers in the settings. It has "
                                + new TreeSet<>(configured.keySet()) + "."));
    }

    <T> CompletableFuture<T> use(String name, Function<McpSyncClient, T> work) {
        Settings.McpServer server = require(name);
        return CompletableFuture.supplyAsync(
                () -> {
                    McpSyncClient client = clients.computeIfAbsent(name, absent -> connect(server));
                    try {
                        return work.apply(client);
                    } catch (Refusal refusal) {
                        throw refusal;
                    } catch (RuntimeException e) {
                        if (e instanceof McpError refused) {
                            throw new Refusal(
                                    Refusal.Reason.MCP_SERVER_REFUSED,
                                    "The MCP server " + name + " refused: " + refused.getMessage());
                        }
                        if (clients.remove(name, client)) {
                            client.close();
                        }
                        throw new Unavailable("The MCP server " + name + " does not answer: " + e.getMessage(), e);
                    }
                },
                threads);
    }

    private static McpSyncClient connect(Settings.McpServer server) {
        return McpClient.sync(transport(server))
                .requestTimeout(TIMEOUT)
                .initializationTimeout(TIMEOUT)
                .clientInfo(McpSchema.Implementation.builder(McpTools.SERVER_NAME, Version.NUMBER)
                        .build())
                .capabilities(McpSchema.ClientCapabilities.builder()
                        .extensions(Map.of("io.modelcontextprotocol/ui", Map.of("mimeTypes", List.of(APP_TYPE))))
                        .build())
                .build();
    }

    private static McpClientTransport transport(Settings.McpServer server) {
        if (server.command() == null) {
            String url = requireNonNull(server.url());
            HttpRequest.Builder request = HttpRequest.newBuilder();
            Optional.ofNullable(server.token()).ifPresent(token -> request.header("Authorization", "Bearer " + token));
            return HttpClientStreamableHttpTransport.builder(url)
                    .endpoint(url)
                    .jsonMapper(McpTools.JSON)
                    .requestBuilder(request)
                    .build();
        }
        List<String> words = server.command().words();
        return new StdioClientTransport(
                ServerParameters.builder(words.get(0))
                        .args(words.subList(1, words.size()))
                        .build(),
                McpTools.JSON) {
            @Override
            protected ProcessBuilder getProcessBuilder() {
                ProcessBuilder builder = new ProcessBuilder();
                builder.environment().keySet().removeIf(variable -> variable.startsWith("WORKBOARD_"));
                return builder;
            }
        };
    }

    @Override
    public void close() {
        threads.shutdownNow();
        clients.values().forEach(McpSyncClient::close);
    }
}
