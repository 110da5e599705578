package dev.workboard.protocol.mcp;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.workboard.domain.Json;
import dev.workboard.domain.Text;
import dev.workboard.domain.Values;
import dev.workboard.node.wire.Wire;
import dev.workboard.protocol.catalog.Operations;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Answers MCP messages of every revision, for both transports. The messages must have passed {@link JsonRpc#fault}. */
public final class McpEndpoint {
    /** The revisions with a handshake, oldest first. 2024-11-05 is not among them: over HTTP it needs an event stream. */
    private static final List<String> OVER_HTTP = List.of("2025-03-26", "2025-06-18", "2025-11-25");

    private static final List<String> OVER_STDIO =
            Stream.concat(Stream.of("2024-11-05"), OVER_HTTP.stream()).toList();

    private final Operations operations;
    private final boolean overHttp;
    private final HandshakeServer handshake;
    private final OpenRequests requests = new OpenRequests();
    private @Nullable StatelessServer modern;

    private McpEndpoint(Operations operations, boolean overHttp) {
        this.operations = operations;
        this.overHttp = overHttp;
        handshake = new HandshakeServer(operations, overHttp ? OVER_HTTP : OVER_STDIO);
    }

    public static McpEndpoint overHttp(Operations operations) {
        return new McpEndpoint(operations, true);
    }

    static McpEndpoint overStdio(Operations operations) {
        return new McpEndpoint(operations, false);
    }

    /** Returns the error for an {@code MCP-Protocol-Version} header that names a revision which is not served. */
    public static Optional<byte[]> refuseRevision(@Nullable String header, byte[] message) {
        List<String> served = Values.plus(OVER_HTTP, StatelessServer.REVISION);
        return header == null || served.contains(header)
                ? Optional.empty()
                : Optional.of(JsonRpc.unsupportedRevision(Wire.idOf(message), Text.cut(header, 60), served));
    }

    /** Whether an HTTP request must go to {@link #serveModern}. */
    public static boolean isModernRequest(@Nullable String header, JsonNode message) {
        return message.has("id") && (StatelessServer.REVISION.equals(header) || StatelessServer.isFor(message));
    }

    public void serveModern(HttpServletRequest request, HttpServletResponse response, ToolCaller tools)
            throws ServletException, IOException {
        // In this revision a client cancels a request over HTTP by closing its connection.
        modern().serve(request, response, new McpCall(operations, tools, new CompletableFuture<>()));
    }

    /**
     * Answers a message or a batch of them. A notification has no answer.
     *
     * @param client tells clients apart, so that each can cancel only its own requests
     */
    public CompletableFuture<Optional<JsonNode>> answer(JsonNode message, Object client, ToolCaller tools) {
        if (message.isArray()) {
            return answerBatch(message, client, tools);
        }
        if (!message.has("id") || !message.has("method")) {
            if (message.path("method").stringValue("").equals("notifications/cancelled")) {
                requests.cancel(client, message.path("params").path("requestId"));
            }
            return completedFuture(Optional.empty());
        }
        JsonNode id = message.get("id");
        CompletableFuture<Boolean> withdrawn = requests.open(client, id);
        McpCall call = new McpCall(operations, tools, withdrawn);
        return (StatelessServer.isFor(message) ? modern().answer(message, call) : handshake.answer(message, call))
                .toFuture()
                .handle((answer, failure) -> {
                    requests.close(client, id, withdrawn);
                    // A cancelled request gets no answer, except over HTTP, where every request must end with one.
                    return withdrawn.isDone() && !overHttp
                            ? Optional.empty()
                            : Optional.of(failure == null ? answer : JsonRpc.failure(id, failure));
                });
    }

    private CompletableFuture<Optional<JsonNode>> answerBatch(JsonNode batch, Object client, ToolCaller tools) {
        List<CompletableFuture<Optional<JsonNode>>> answers = batch.valueStream()
                .map(message -> answer(message, client, tools))
                .toList();
        return CompletableFuture.allOf(answers.toArray(CompletableFuture[]::new))
                .thenApply(done -> Optional.<JsonNode>of(Json.MAPPER
                                .createArrayNode()
                                .addAll(answers.stream()
                                        .flatMap(answer -> answer.join().stream())
                                        .toList()))
                        .filter(all -> !all.isEmpty()));
    }

    private synchronized StatelessServer modern() {
        if (modern == null) {
            modern = new StatelessServer(operations);
        }
        return modern;
    }
}
