package dev.workboard.protocol.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.workboard.command.Writer;
import dev.workboard.domain.Text;
import dev.workboard.domain.access.Scope;
import dev.workboard.node.cluster.Cluster;
import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.RequestFault;
import dev.workboard.node.wire.Wire;
import dev.workboard.openclaw.GatewayLink;
import dev.workboard.protocol.access.Caller;
import dev.workboard.protocol.param.Args;
import dev.workboard.protocol.param.Params;
import dev.workboard.query.bus.Queries;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Calls every method and tool by name, for all transports alike. */
public final class Catalog {
    private record Bound(Operation operation, Operation.Handler handler) {}

    private final Operations operations;
    private final Map<String, Bound> bound = new HashMap<>();
    private final LeaderRelay relay;
    private final Writer writer;
    private final Queries queries;
    private final InstantSource clock;

    /**
     * Binds each operation to its handler. It fails at once if an operation needs a group that is not among those
     * given.
     */
    public Catalog(
            Operations operations,
            List<OperationGroup> groups,
            Writer writer,
            Queries queries,
            InstantSource clock,
            Cluster cluster,
            GatewayLink link) {
        this.operations = operations;
        this.writer = writer;
        this.queries = queries;
        this.clock = clock;
        Stream.concat(operations.methods().stream(), operations.tools().stream())
                .forEach(operation -> bound.put(
                        operation.name(),
                        new Bound(operation, operation.binding().to(groups))));
        relay = new LeaderRelay(cluster, link, this::invokeHere);
    }

    public Operations operations() {
        return operations;
    }

    /** Calls a method. It never throws: a refusal of any kind fails the returned future. */
    public CompletableFuture<?> call(String method, Caller caller, JsonNode params) {
        return operations.isMethod(method) ? invoke(method, caller, params) : unknown("method", method);
    }

    /**
     * Calls a tool, and completes with its answer as JSON text.
     *
     * @param brief whether a write answers with short rows in place of whole cards, to spare a model's context
     */
    public CompletableFuture<String> useTool(String tool, Caller caller, JsonNode args, boolean brief) {
        if (!operations.isTool(tool)) {
            return unknown("tool", tool);
        }
        boolean shorten = brief && named(tool).operation.scope() != Scope.READ;
        return invoke(tool, caller, dropBlanks(args))
                .thenApply(answer -> new String(shorten ? Wire.writeBriefly(answer) : Wire.write(answer), UTF_8));
    }

    private Bound named(String name) {
        return requireNonNull(bound.get(name), name);
    }

    private CompletableFuture<?> invoke(String name, Caller caller, JsonNode arguments) {
        try {
            return relay.mustRelay(named(name).operation.place())
                    ? relay.call(name, caller, arguments)
                    : invokeHere(name, caller, arguments);
        } catch (RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private CompletableFuture<?> invokeHere(String name, Caller caller, JsonNode arguments) {
        Bound target = named(name);
        caller.require(target.operation.scope());
        if (!arguments.isObject() && !arguments.isNull() && !arguments.isMissingNode()) {
            throw Failure.invalidRequest(
                            RequestFault.MALFORMED_REQUEST, "The arguments of " + name + " must be a JSON object.")
                    .rejection();
        }
        Args args = new Args(arguments, target.operation.signature());
        return target.handler.handle(
                new Invocation(this, writer, queries, clock, caller, args, target.operation.claimRule()));
    }

    private static <T> CompletableFuture<T> unknown(String kind, String name) {
        return CompletableFuture.failedFuture(Failure.invalidRequest(
                        404, RequestFault.UNKNOWN_OPERATION, "unknown " + kind + ": " + Text.cut(name, 100))
                .rejection());
    }

    /**
     * Removes the arguments that are blank or null, at any depth, because models fill optional ones that way. An object
     * that held nothing else is removed too.
     */
    private static JsonNode dropBlanks(JsonNode value) {
        if (value instanceof ObjectNode object) {
            object.properties().removeIf(field -> {
                JsonNode inner = field.getValue();
                return Params.isBlank(inner)
                        || (!inner.isEmpty() && dropBlanks(inner).isObject() && inner.isEmpty());
            });
        } else if (value.isArray()) {
            value.forEach(Catalog::dropBlanks);
        }
        return value;
    }
}
