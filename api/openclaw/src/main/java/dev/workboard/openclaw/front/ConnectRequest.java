package dev.workboard.openclaw.front;

import dev.workboard.domain.Actor;
import dev.workboard.domain.Text;
import dev.workboard.domain.access.AccessKey;
import dev.workboard.domain.access.Scope;
import java.util.Optional;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A client's {@code connect} request, which is kept until the Gateway has answered it.
 *
 * @param who the device that signed it, or else the kind of client that it says it is
 */
record ConnectRequest(String id, String who, JsonNode caps) {

    /**
     * Reads a {@code connect} request. The result is empty for any other message, and for one that repeats a key at any
     * depth, which the Gateway might read differently.
     */
    static Optional<ConnectRequest> of(byte[] message) {
        return MessageHeader.of(message)
                .filter(header -> header.isRequest() && header.method().equals("connect"))
                .flatMap(header -> strictly(message)
                        .map(frame -> new ConnectRequest(
                                header.id(),
                                frame.at("/params/device/id")
                                        .stringValue(
                                                frame.at("/params/client/id").stringValue("unknown")),
                                frame.at("/params/caps"))));
    }

    boolean isAnsweredBy(MessageHeader header) {
        return header.type().equals("res") && header.id().equals(id);
    }

    /** Returns the {@code auth} block of the Gateway's answer, if that is a {@code hello-ok}. */
    static Optional<JsonNode> authIn(byte[] answer) {
        return strictly(answer)
                .filter(frame -> frame.path("ok").booleanValue(false)
                        && frame.at("/payload/type").stringValue("").equals("hello-ok"))
                .map(frame -> frame.at("/payload/auth"));
    }

    /**
     * Returns the client with the scopes that the Gateway granted, whatever the client asked for. It is empty unless
     * the role is operator.
     */
    Optional<LocalMethods.Client> client(JsonNode auth) {
        if (!auth.path("role").stringValue("").equals("operator")) {
            return Optional.empty();
        }
        Set<Scope> scopes = Scope.named(auth.path("scopes")
                .valueStream()
                .map(scope -> scope.stringValue(""))
                .toList());
        Actor actor = new Actor(Actor.Type.OPERATOR, "gateway:" + Text.cut(who, 100), AccessKey.FRONT_KEY);
        return Optional.of(new LocalMethods.Client(actor, scopes));
    }

    private static Optional<JsonNode> strictly(byte[] message) {
        try {
            return Optional.of(JsonMapper.shared()
                    .reader()
                    .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .readTree(message));
        } catch (JacksonException e) {
            return Optional.empty();
        }
    }
}
