package dev.workboard.openclaw;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.joining;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.Unavailable;
import dev.workboard.domain.access.Scope;
import dev.workboard.domain.session.Message;
import dev.workboard.domain.session.SessionKey;
import dev.workboard.node.config.LiveSettings;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import tools.jackson.databind.JsonNode;

/**
 * Uses the Gateway on behalf of people and widgets: it sends messages to sessions, reads transcripts and runs
 * automation jobs. Transcripts are passed on and never stored.
 */
public final class GatewayChat {
    private static final int TURNS = 100;

    public record Turn(String role, String text, long at) {}

    private final ConnectionManager keeper;
    private final LiveSettings settings;

    GatewayChat(ConnectionManager keeper, LiveSettings settings) {
        this.keeper = keeper;
        this.settings = settings;
    }

    /**
     * Whether the session's agent runs on the Gateway, and the link is up with the scope that this kind of message
     * needs.
     */
    public boolean canDeliver(String sessionKey, Message.Kind kind) {
        String agent = SessionKey.agentOf(sessionKey);
        return settings.now().agent(agent).command() == null
                && keeper.open()
                        .map(ConnectionManager.SignedIn::hello)
                        .filter(hello -> hello.agents().ids().contains(agent)
                                && (kind == Message.Kind.NOTICE ? Scope.ADMIN : Scope.WRITE).within(hello.scopes()))
                        .isPresent();
    }

    public CompletableFuture<JsonNode> send(String sessionKey, Message message) {
        return existsAndIsPublic(sessionKey)
                .thenCompose(exists -> message.kind() == Message.Kind.NOTICE
                        ? call("system-event", Map.of("sessionKey", sessionKey, "text", message.text()))
                        : call(
                                "chat.send",
                                Map.of(
                                        "sessionKey",
                                        sessionKey,
                                        "message",
                                        asText(message.text()),
                                        "idempotencyKey",
                                        UUID.randomUUID().toString())));
    }

    /**
     * Refuses a prompt that the Gateway would take for a command. It would run that with the link's authority, which
     * may be more than the sender's.
     */
    private static String asText(String prompt) {
        if (prompt.startsWith("/") || prompt.startsWith("!")) {
            throw Refusal.invalid(
                    "text", "A prompt cannot start with / or !, which the Gateway would take for a command.");
        }
        return prompt;
    }

    public CompletableFuture<List<Turn>> transcript(String sessionKey) {
        return existsAndIsPublic(sessionKey)
                .thenCompose(exists -> !exists
                        ? completedFuture(List.<Turn>of())
                        : call("chat.history", Map.of("sessionKey", sessionKey, "limit", TURNS))
                                .thenApply(history -> history.path("messages")
                                        .valueStream()
                                        .map(GatewayChat::turn)
                                        .filter(turn ->
                                                List.of("user", "assistant").contains(turn.role)
                                                        && !turn.text.isBlank())
                                        .toList()));
    }

    private static Turn turn(JsonNode message) {
        JsonNode content = message.path("content");
        return new Turn(
                message.path("role").asString(""),
                content.isString()
                        ? content.asString()
                        : content.valueStream()
                                .filter(part -> part.path("type").asString("").equals("text"))
                                .map(part -> part.path("text").asString(""))
                                .collect(joining("\n\n")),
                message.path("timestamp").asLong(0));
    }

    public CompletableFuture<?> reset(String sessionKey) {
        return existsAndIsPublic(sessionKey)
                .thenCompose(
                        exists -> exists ? call("sessions.reset", Map.of("key", sessionKey)) : completedFuture(null));
    }

    public CompletableFuture<?> chooseModel(String sessionKey, String model) {
        return existsAndIsPublic(sessionKey)
                .thenCompose(exists -> call(
                        "sessions.create",
                        Map.of("key", sessionKey, "agentId", SessionKey.agentOf(sessionKey), "model", model)));
    }

    public CompletableFuture<JsonNode> runJob(String jobId) {
        if (keeper.pairing().isEmpty()) {
            throw new Refusal(
                    Refusal.Reason.NOT_LINKED,
                    "Automation jobs run on an OpenClaw Gateway, and none is linked. See 'workboard link --help'.");
        }
        return call("cron.run", Map.of("id", jobId, "mode", "if-enabled"));
    }

    /**
     * Completes with whether the Gateway has the session, and refuses it if it is private. The Gateway is asked each
     * time, since anybody with write scope can change what the local registry says.
     */
    private CompletableFuture<Boolean> existsAndIsPublic(String sessionKey) {
        return call("sessions.describe", Map.of("key", sessionKey)).thenApply(answer -> {
            if (GatewaySession.of(answer.path("session"))
                    .filter(GatewaySession::hidden)
                    .isPresent()) {
                throw new Refusal(
                        Refusal.Reason.SESSION_PRIVATE,
                        "The session is private on the Gateway, so its conversation cannot be used from here.");
            }
            return answer.hasNonNull("session");
        });
    }

    private CompletableFuture<JsonNode> call(String method, Object params) {
        ConnectionManager.SignedIn open = keeper.open()
                .orElseThrow(() -> new Unavailable(
                        requireNonNullElse(keeper.status().message(), "The Gateway is not connected."), null));
        return open.connection().request(method, params).exceptionally(thrown -> {
            Throwable cause = thrown instanceof CompletionException ? requireNonNull(thrown.getCause()) : thrown;
            throw cause instanceof GatewayRefusal
                    ? new Refusal(Refusal.Reason.GATEWAY_REFUSED, "The Gateway refused: " + cause.getMessage())
                    : new Unavailable("The Gateway did not answer: " + cause.getMessage() + ".", cause);
        });
    }
}
