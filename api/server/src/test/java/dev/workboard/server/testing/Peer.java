package dev.workboard.server.testing;

import dev.workboard.protocol.testing.Reply;
import java.net.URI;
import java.net.http.WebSocket;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A client of the WebSocket protocol. */
public final class Peer implements WebSocket.Listener, AutoCloseable {
    public final Queue<JsonNode> events = new ConcurrentLinkedQueue<>();
    public final CompletableFuture<Integer> closed = new CompletableFuture<>();

    private final Map<String, CompletableFuture<JsonNode>> answers = new ConcurrentHashMap<>();
    private final StringBuilder partial = new StringBuilder();
    private final AtomicInteger ids = new AtomicInteger();
    private WebSocket socket;
    private volatile boolean reading = true;

    public static Peer open(String url, Consumer<WebSocket.Builder> customise) {
        Peer peer = new Peer();
        WebSocket.Builder builder = TestServer.HTTP.newWebSocketBuilder();
        customise.accept(builder);
        peer.socket =
                builder.buildAsync(URI.create(url.replace("http", "ws")), peer).join();
        return peer;
    }

    /** Returns the response frame of a refused request as a reply, so that its reason can be asserted. */
    public static Reply refusal(JsonNode frame) {
        return new Reply(400, frame.toString());
    }

    /** The response frame of {@code connect}. */
    public JsonNode signIn(String token, String... scopes) {
        return signIn(token, List.of(), scopes);
    }

    /** The same for a client that asks for optional features of the protocol. */
    public JsonNode signIn(String token, List<String> caps, String... scopes) {
        return call(
                "connect",
                Map.of(
                        "minProtocol",
                        4,
                        "maxProtocol",
                        4,
                        "role",
                        "operator",
                        "scopes",
                        scopes,
                        "caps",
                        caps,
                        "auth",
                        Map.of("token", token),
                        "client",
                        Map.of("id", "test", "version", "1", "platform", "linux", "mode", "test"),
                        "device",
                        Map.of("id", "ignored")));
    }

    public JsonNode call(String method, Object params) {
        return start(method, params).join();
    }

    public CompletableFuture<JsonNode> start(String method, Object params) {
        String id = String.valueOf(ids.incrementAndGet());
        return send(
                id,
                JsonMapper.shared()
                        .writeValueAsString(Map.of("type", "req", "id", id, "method", method, "params", params)));
    }

    /** After one more part of a message. */
    public void stopReading() {
        reading = false;
    }

    /** Sends a request whose fate does not matter. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public void fire(String method) {
        try {
            start(method, Map.of());
        } catch (CompletionException dropped) {
            closed.complete(0);
        }
    }

    /** Sends any text, and expects a response with this id. */
    public synchronized CompletableFuture<JsonNode> send(String id, String text) {
        CompletableFuture<JsonNode> answer = new CompletableFuture<JsonNode>().orTimeout(90, TimeUnit.SECONDS);
        answers.put(id, answer);
        socket.sendText(text, true).join();
        return answer;
    }

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
        partial.append(text);
        if (last) {
            JsonNode frame = JsonMapper.shared().readTree(partial.toString());
            partial.setLength(0);
            if (frame.has("event")) {
                events.add(frame);
            } else {
                answers.remove(frame.get("id").asString()).complete(frame);
            }
        }
        if (reading) {
            from.request(1);
        }
        return null;
    }

    @Override
    public CompletionStage<?> onClose(WebSocket from, int status, String reason) {
        closed.complete(status);
        return null;
    }

    @Override
    public void close() {
        socket.abort();
    }
}
