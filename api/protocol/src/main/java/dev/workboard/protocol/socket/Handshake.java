package dev.workboard.protocol.socket;

import dev.workboard.domain.access.Scope;
import dev.workboard.node.Version;
import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.Outbox;
import dev.workboard.node.wire.RequestFault;
import dev.workboard.node.wire.Wire;
import dev.workboard.protocol.access.Caller;
import dev.workboard.protocol.access.Credentials;
import dev.workboard.protocol.catalog.Operation;
import dev.workboard.protocol.catalog.Operations;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The {@code connect} request and its {@code hello-ok}. A {@code device} block is accepted and ignored. */
final class Handshake {
    static final int PROTOCOL = 4;
    static final int MAX_BYTES = 64 * 1024;
    static final Duration DEADLINE = Duration.ofSeconds(10);

    private record Granted(
            String role, List<String> scopes, @Nullable List<String> boards, String actorId) {}

    private final Credentials credentials;
    private final Operations operations;
    private final String bootId;
    private final long startedAt = System.nanoTime();

    Handshake(Credentials credentials, Operations operations, String bootId) {
        this.credentials = credentials;
        this.operations = operations;
        this.bootId = bootId;
    }

    static Object challenge() {
        return Map.of("nonce", UUID.randomUUID().toString(), "ts", System.currentTimeMillis());
    }

    Caller admit(String method, JsonNode params, String address) {
        if (!method.equals("connect")) {
            throw Failure.invalidRequest(RequestFault.HANDSHAKE_REQUIRED, "The first request must be connect.")
                    .rejection();
        }
        if (params.path("minProtocol").asInt(Integer.MAX_VALUE) > PROTOCOL
                || params.path("maxProtocol").asInt(0) < PROTOCOL) {
            throw Failure.protocolMismatch(PROTOCOL).rejection();
        }
        if (!params.path("role").asString("operator").equals("operator")) {
            throw Failure.invalidRequest(RequestFault.UNSUPPORTED_ROLE, "The only role here is operator.")
                    .rejection();
        }
        List<String> scopes = params.path("scopes")
                .valueStream()
                .map(scope -> scope.asString(""))
                .toList();
        return credentials
                .identify(params.path("auth").path("token").stringValue(null), address)
                .operator(Scope.named(scopes));
    }

    Object hello(Caller caller) {
        return Map.of(
                "type", "hello-ok",
                "protocol", PROTOCOL,
                "server",
                        Map.of(
                                "version",
                                Version.NUMBER,
                                "connId",
                                UUID.randomUUID().toString(),
                                "bootId",
                                bootId),
                "features",
                        Map.of(
                                "methods",
                                operations.methods().stream()
                                        .map(Operation::name)
                                        .toList(),
                                "events",
                                Connections.EVENTS),
                "snapshot",
                        Map.of(
                                "presence",
                                List.of(),
                                "health",
                                Map.of("ok", true),
                                "stateVersion",
                                Map.of("presence", 0, "health", 0),
                                "uptimeMs",
                                Duration.ofNanos(System.nanoTime() - startedAt).toMillis(),
                                "authMode",
                                "token"),
                "auth",
                        new Granted(
                                "operator",
                                caller.scopes().stream()
                                        .sorted()
                                        .map(Scope::wireName)
                                        .toList(),
                                caller.actor().boards(),
                                caller.actor().id()),
                "policy",
                        Map.of(
                                "maxPayload",
                                Wire.MAX_REQUEST_BYTES,
                                "maxBufferedBytes",
                                Outbox.MAX_BUFFERED_BYTES,
                                "tickIntervalMs",
                                Connections.TICK.toMillis()));
    }
}
