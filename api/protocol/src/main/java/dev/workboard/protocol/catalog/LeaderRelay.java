package dev.workboard.protocol.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.Json;
import dev.workboard.node.cluster.Cluster;
import dev.workboard.node.cluster.Topic;
import dev.workboard.node.wire.Wire;
import dev.workboard.protocol.access.Caller;
import dev.workboard.query.PreparedJson;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import tools.jackson.databind.JsonNode;

/** Has the leading node carry out the operations that need the Gateway link or the runners, which only it serves. */
final class LeaderRelay {
    /** Where an operation runs. */
    enum Place {
        ANY_NODE,
        LEADER_IF_LINKED,
        LEADER
    }

    /** Carries out an operation on this node. */
    interface Local {
        CompletableFuture<?> invoke(String operation, Caller caller, JsonNode arguments);
    }

    private record Request(String operation, Caller caller, String arguments) {}

    private final Cluster cluster;
    private final BooleanSupplier linked;
    private final Topic<Request, String> calls;

    LeaderRelay(Cluster cluster, BooleanSupplier linked, Local local) {
        this.cluster = cluster;
        this.linked = linked;
        calls = cluster.topic(
                "call",
                Request.class,
                String.class,
                request -> local.invoke(request.operation, request.caller, Json.MAPPER.readTree(request.arguments))
                        .thenApply(answer -> new String(Wire.write(answer), UTF_8)));
    }

    boolean mustRelay(Place place) {
        return place != Place.ANY_NODE && cluster.follows() && (place == Place.LEADER || linked.getAsBoolean());
    }

    CompletableFuture<?> call(String operation, Caller caller, JsonNode arguments) {
        return calls.askLeader(new Request(operation, caller, arguments.toString()))
                .thenApply(json -> new PreparedJson(ByteBuffer.wrap(json.getBytes(UTF_8))));
    }
}
