package dev.workboard.bench;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A client on one WebSocket, which makes one call at a time. It keeps only the start of a large answer. */
final class BenchClient implements WebSocket.Listener, AutoCloseable {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().executor(Runnable::run).build();
    private static final int KEPT_CHARS = 32 * 1024;
    private static final String SUCCESS = "{\"type\":\"res\",\"id\":\"1\",\"ok\":true";

    private final StringBuilder message = new StringBuilder();
    private volatile CompletableFuture<String> answer = new CompletableFuture<>();
    private CompletableFuture<WebSocket> sent;

    BenchClient(String url, String token) {
        sent = HTTP.newWebSocketBuilder().buildAsync(URI.create(url.replaceFirst("^http", "ws")), this);
        send(
                        "connect",
                        Map.of(
                                "minProtocol",
                                4,
                                "maxProtocol",
                                4,
                                "scopes",
                                List.of("operator.admin"),
                                "auth",
                                Map.of("token", token)))
                .join();
    }

    /** Calls {@code workboard.cards.<method>}, and answers with the text of the frame. */
    CompletableFuture<String> start(String method, Map<String, ?> params) {
        return send("workboard.cards." + method, params);
    }

    JsonNode call(String method, Map<String, ?> params) {
        return payload(start(method, params).join());
    }

    static JsonNode payload(String frame) {
        return JsonMapper.shared().readTree(frame).path("payload");
    }

    private synchronized CompletableFuture<String> send(String method, Map<String, ?> params) {
        CompletableFuture<String> next = new CompletableFuture<>();
        answer = next;
        String request = JsonMapper.shared()
                .writeValueAsString(Map.of("type", "req", "id", "1", "method", method, "params", params));
        sent = sent.thenCompose(socket -> socket.sendText(request, true));
        return sent.thenCompose(socket -> next);
    }

    @Override
    public @Nullable CompletionStage<?> onText(WebSocket socket, CharSequence part, boolean last) {
        if (message.length() < KEPT_CHARS) {
            message.append(part);
        }
        if (last) {
            String frame = message.toString();
            message.setLength(0);
            if (frame.startsWith(SUCCESS)) {
                answer.complete(frame);
            } else if (frame.startsWith("{\"type\":\"res\"")) {
                answer.completeExceptionally(new IOException("A call was refused: " + frame));
            }
        }
        socket.request(1);
        return null;
    }

    @Override
    public @Nullable CompletionStage<?> onClose(WebSocket socket, int status, String reason) {
        onError(socket, new IOException("The server closed a connection: " + status + " " + reason));
        return null;
    }

    @Override
    public void onError(WebSocket socket, Throwable error) {
        answer.completeExceptionally(error);
    }

    @Override
    public synchronized void close() {
        sent.join().abort();
    }
}
