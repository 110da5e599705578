package dev.workboard.openclaw;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Json;
import dev.workboard.domain.Unavailable;
import dev.workboard.node.Version;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One WebSocket to the Gateway: requests with their answers, and events. */
@SuppressWarnings("FutureReturnValueIgnored") // a failed send ends the connection, and with it every request
final class GatewayConnection implements WebSocket.Listener, AutoCloseable {
    static final Duration ANSWER_TIMEOUT = Duration.ofSeconds(30);
    private static final int MAX_FRAME = 32 * 1024 * 1024;

    /** Completes with the reason when the connection is over. */
    final CompletableFuture<String> ended = new CompletableFuture<>();

    private final CompletableFuture<JsonNode> challenge = new CompletableFuture<>();
    private final Map<String, CompletableFuture<JsonNode>> awaited = new ConcurrentHashMap<>();
    private final AtomicLong ids = new AtomicLong();
    private final BiConsumer<String, JsonNode> events;
    private StringBuilder partial = new StringBuilder();
    private volatile long lastReceivedAt = System.nanoTime();

    /**
     * Completes when the last message has been sent. The socket takes one at a time, so each send is chained to this.
     */
    private CompletableFuture<WebSocket> sending;

    /** Holds the HTTP client, which is slow to create, so that only a server with a link creates it. */
    private static final class Http {
        static final HttpClient CLIENT =
                HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
    }

    GatewayConnection(String url, BiConsumer<String, JsonNode> events) {
        this.events = events;
        sending = Http.CLIENT
                .newWebSocketBuilder()
                .header("User-Agent", "Workboard/" + Version.NUMBER)
                .connectTimeout(Duration.ofSeconds(10))
                .buildAsync(URI.create(url), this);
        sending.whenComplete((socket, failure) -> {
            if (failure != null) {
                end(why(failure));
            } else {
                ended.thenRun(socket::abort);
            }
        });
    }

    JsonNode awaitChallenge() {
        return await(withTimeout(challenge));
    }

    /**
     * Sends a request and waits for its answer. Throws {@link GatewayRefusal} if the Gateway refuses, and
     * {@link Unavailable} if it does not answer.
     */
    JsonNode call(String method, Object params) {
        return await(request(method, params));
    }

    CompletableFuture<JsonNode> request(String method, Object params) {
        String id = Long.toString(ids.incrementAndGet());
        CompletableFuture<JsonNode> answer = new CompletableFuture<>();
        awaited.put(id, answer);
        answer.whenComplete((payload, failure) -> awaited.remove(id));
        if (ended.isDone()) {
            answer.completeExceptionally(new Unavailable(ended.join(), null));
        }
        send(Json.MAPPER.writeValueAsString(Map.of("type", "req", "id", id, "method", method, "params", params)));
        return withTimeout(answer);
    }

    private synchronized void send(String frame) {
        sending = sending.thenCompose(socket -> socket.sendText(frame, true));
        sending.exceptionally(failure -> {
            end(why(failure));
            return null;
        });
    }

    private CompletableFuture<JsonNode> withTimeout(CompletableFuture<JsonNode> answer) {
        return answer.orTimeout(ANSWER_TIMEOUT.toSeconds(), TimeUnit.SECONDS)
                .exceptionallyCompose(failure -> CompletableFuture.failedFuture(
                        failure instanceof TimeoutException
                                ? new Unavailable(
                                        "it gave no answer within " + ANSWER_TIMEOUT.toSeconds() + " seconds", null)
                                : failure));
    }

    private static JsonNode await(CompletableFuture<JsonNode> answer) {
        try {
            return answer.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    Duration silence() {
        return Duration.ofNanos(System.nanoTime() - lastReceivedAt);
    }

    @Override
    public @Nullable CompletionStage<?> onText(WebSocket socket, CharSequence text, boolean last) {
        lastReceivedAt = System.nanoTime();
        if (partial.append(text).length() > MAX_FRAME) {
            end("it sent a frame of more than " + MAX_FRAME + " characters");
        } else if (last) {
            receive(partial.toString());
            partial = new StringBuilder();
        }
        socket.request(1);
        return null;
    }

    private void receive(String text) {
        JsonNode frame = JsonMapper.shared().readTree(text);
        String event = frame.path("event").asString("");
        if (event.equals("connect.challenge")) {
            challenge.complete(frame.path("payload"));
        } else if (!event.isEmpty()) {
            events.accept(event, frame.path("payload"));
        } else {
            // A run answers its request a second time when it ends, and nobody waits for that.
            Optional.ofNullable(awaited.get(frame.path("id").asString(""))).ifPresent(answer -> {
                if (frame.path("ok").asBoolean(false)) {
                    answer.complete(frame.path("payload"));
                } else {
                    answer.completeExceptionally(new GatewayRefusal(frame.path("error")));
                }
            });
        }
    }

    @Override
    public @Nullable CompletionStage<?> onClose(WebSocket socket, int status, String reason) {
        end("it closed the connection" + (reason.isBlank() ? "" : " (" + reason + ")"));
        return null;
    }

    @Override
    public void onError(WebSocket socket, Throwable error) {
        end(why(error));
    }

    private static String why(Throwable thrown) {
        Throwable cause =
                thrown instanceof CompletionException && thrown.getCause() != null ? thrown.getCause() : thrown;
        if (cause instanceof WebSocketHandshakeException refused) {
            return "it refused the WebSocket with HTTP " + refused.getResponse().statusCode();
        }
        if (cause instanceof JacksonException) {
            return "it sent a frame that is not JSON";
        }
        return cause instanceof ConnectException
                ? "nothing answers there"
                : requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
    }

    void end(String reason) {
        if (ended.complete(reason)) {
            Unavailable lost = new Unavailable(reason, null);
            challenge.completeExceptionally(lost);
            awaited.values().forEach(answer -> answer.completeExceptionally(lost));
        }
    }

    @Override
    public void close() {
        end("the link was closed");
    }
}
