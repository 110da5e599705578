package dev.workboard.api.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.api.access.Caller;
import dev.workboard.api.cluster.Cluster;
import dev.workboard.api.cluster.Topic;
import dev.workboard.api.link.GatewayLink;
import dev.workboard.api.wire.Wire;
import dev.workboard.domain.Json;
import dev.workboard.query.PreparedJson;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** Has the leading node carry out the operations that need the Gateway link, which only it holds. */
public final class Relay {
    /** Where an operation runs. */
    enum Place {
        ANY_NODE,
        LEADER_IF_LINKED,
        LEADER
    }

    private record Request(String operation, Caller caller, String arguments) {}

    private final Cluster cluster;
    private final GatewayLink link;
    private final Topic<Request, String> calls;

    Relay(Cluster cluster, GatewayLink link, Supplier<Services> services) {
        this.cluster = cluster;
        this.link = link;
        calls = cluster.topic(
                "call",
                Request.class,
                String.class,
                request -> Catalog.operation(request.operation)
                        .invokeHere(services.get(), request.caller, Json.MAPPER.readTree(request.arguments))
                        .thenApply(answer -> new String(Wire.write(answer), UTF_8)));
    }

    boolean takes(Place place) {
        return place != Place.ANY_NODE
                && cluster.follows()
                && (place == Place.LEADER || link.address().isPresent());
    }

    CompletableFuture<?> call(String operation, Caller caller, JsonNode arguments) {
        return calls.askLeader(new Request(operation, caller, arguments.toString()))
                .thenApply(json -> new PreparedJson(ByteBuffer.wrap(json.getBytes(UTF_8))));
    }
}
