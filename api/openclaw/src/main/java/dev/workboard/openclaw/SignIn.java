package dev.workboard.openclaw;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Json;
import dev.workboard.domain.Values;
import dev.workboard.domain.access.Scope;
import dev.workboard.node.Version;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Signs in to the Gateway with a {@code connect} request that is signed with the device key. */
final class SignIn {
    private static final int PROTOCOL = 4;
    private static final String CLIENT = "gateway-client";
    private static final String MODE = "backend";
    private static final String ROLE = "operator";
    private static final String PLATFORM = "linux";

    /** What the Gateway granted, which may be less than was asked for. */
    record Hello(Set<Scope> scopes, @Nullable String deviceToken, Duration tick, Pairing.Agents agents) {}

    private SignIn() {}

    /**
     * Answers the Gateway's challenge and lists its agents. It sends the shared token if one is given, and otherwise
     * the token that the Gateway issued to this device.
     */
    static Hello perform(GatewayConnection connection, Pairing pairing, @Nullable String sharedToken, boolean admin) {
        JsonNode challenge = connection.awaitChallenge();
        String nonce = challenge.path("nonce").asString("");
        long at = challenge.path("ts").asLong(0);
        List<String> scopes = (admin
                        ? Stream.of(Scope.READ, Scope.WRITE, Scope.ADMIN)
                        : Stream.of(Scope.READ, Scope.WRITE))
                .map(Scope::wireName)
                .toList();
        String token = requireNonNullElse(Values.or(sharedToken, pairing.deviceToken()), "");
        DeviceKey device = pairing.device();
        String signed = String.join(
                "|",
                "v3",
                device.id(),
                CLIENT,
                MODE,
                ROLE,
                String.join(",", scopes),
                Long.toString(at),
                token,
                nonce,
                PLATFORM,
                "");
        JsonNode hello = connection.call(
                "connect",
                Map.of(
                        "minProtocol",
                        PROTOCOL,
                        "maxProtocol",
                        PROTOCOL,
                        "role",
                        ROLE,
                        "scopes",
                        scopes,
                        "client",
                        Map.of(
                                "id",
                                CLIENT,
                                "displayName",
                                "Workboard",
                                "mode",
                                MODE,
                                "version",
                                Version.NUMBER,
                                "platform",
                                PLATFORM),
                        "auth",
                        token.isEmpty() ? Map.of() : Map.of(sharedToken == null ? "deviceToken" : "token", token),
                        "device",
                        Map.of(
                                "id",
                                device.id(),
                                "publicKey",
                                device.publicKey(),
                                "signature",
                                device.sign(signed),
                                "signedAt",
                                at,
                                "nonce",
                                nonce)));
        Set<Scope> granted = Scope.named(hello.at("/auth/scopes")
                .valueStream()
                .map(scope -> scope.asString(""))
                .toList());
        if (!Scope.READ.within(granted)) {
            throw new GatewayRefusal(
                    Json.MAPPER.createObjectNode().put("message", "it did not grant " + Scope.READ.wireName()));
        }
        JsonNode agents = connection.call("agents.list", Map.of());
        return new Hello(
                granted,
                hello.at("/auth/deviceToken").stringValue(null),
                Duration.ofMillis(hello.at("/policy/tickIntervalMs").asLong(30_000)),
                new Pairing.Agents(
                        agents.path("defaultId").asString("main"),
                        agents.path("agents")
                                .valueStream()
                                .map(agent -> agent.path("id").asString(""))
                                .toList()));
    }
}
