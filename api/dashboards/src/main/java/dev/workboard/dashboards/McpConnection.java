package dev.workboard.dashboards;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.node.Version;
import dev.workboard.node.config.Settings;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson3.JacksonMcpJsonMapper;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.net.ConnectException;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.databind.json.JsonMapper;

/** The client of one MCP server. The SDK lets a call to a process that has ended run into its timeout; this fails it at once. */
final class McpConnection implements AutoCloseable {
    private static final McpJsonMapper JSON = new JacksonMcpJsonMapper(JsonMapper.shared());
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private final McpSyncClient client;
    private final Set<Thread> waiting = new HashSet<>();
    private volatile @Nullable String whyEnded;

    private final Executor executor;

    McpConnection(Settings.McpServer server, Executor executor) {
        this.executor = executor;
        client = connect(server);
    }

    boolean hasEnded() {
        return whyEnded != null;
    }

    <T> T use(Function<McpSyncClient, T> work) {
        synchronized (waiting) {
            waiting.add(Thread.currentThread());
            if (hasEnded()) {
                Thread.currentThread().interrupt();
            }
        }
        try {
            return work.apply(client);
        } finally {
            synchronized (waiting) {
                waiting.remove(Thread.currentThread());
            }
            Thread.interrupted();
        }
    }

    /** Says in plain words why a call failed. */
    String explain(Throwable failure) {
        String ended = whyEnded;
        if (ended != null) {
            return ended;
        }
        if (failure instanceof TimeoutException) {
            return "it was silent for " + TIMEOUT.toSeconds() + " seconds";
        }
        if (failure instanceof ConnectException) {
            return "nothing accepts connections at its address";
        }
        Throwable cause = failure.getCause();
        return cause == null ? requireNonNullElse(failure.getMessage(), "the connection was closed") : explain(cause);
    }

    private void end(String why) {
        synchronized (waiting) {
            whyEnded = why;
            waiting.forEach(Thread::interrupt);
        }
    }

    private McpSyncClient connect(Settings.McpServer server) {
        return McpClient.sync(transport(server))
                .requestTimeout(TIMEOUT)
                .initializationTimeout(TIMEOUT)
                .clientInfo(McpSchema.Implementation.builder("workboard", Version.NUMBER)
                        .build())
                .capabilities(McpSchema.ClientCapabilities.builder()
                        .extensions(
                                Map.of("io.modelcontextprotocol/ui", Map.of("mimeTypes", List.of(McpServers.APP_TYPE))))
                        .build())
                .build();
    }

    private McpClientTransport transport(Settings.McpServer server) {
        if (server.command() == null) {
            String url = requireNonNull(server.url());
            HttpRequest.Builder request = HttpRequest.newBuilder();
            Optional.ofNullable(server.token()).ifPresent(token -> request.header("Authorization", "Bearer " + token));
            return HttpClientStreamableHttpTransport.builder(url)
                    .endpoint(url)
                    .jsonMapper(JSON)
                    .requestBuilder(request)
                    .build();
        }
        List<String> words = server.command().words();
        return new StdioClientTransport(
                ServerParameters.builder(words.get(0))
                        .args(words.subList(1, words.size()))
                        .build(),
                JSON) {
            @Override
            public Mono<Void> connect(
                    Function<Mono<McpSchema.JSONRPCMessage>, Mono<McpSchema.JSONRPCMessage>> handler) {

                return super.connect(handler)
                        .doOnSuccess(started -> executor.execute(() -> {
                            awaitForExit();
                            end("its process has ended");
                        }))
                        .doOnError(failure -> end("its command " + words.get(0) + " could not be started"))
                        .onErrorComplete();
            }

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
        client.close();
    }
}
