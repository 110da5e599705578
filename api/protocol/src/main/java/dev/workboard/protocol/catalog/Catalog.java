package dev.workboard.protocol.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.workboard.command.Writer;
import dev.workboard.domain.BoardAccess;
import dev.workboard.domain.Json;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import dev.workboard.domain.access.Scope;
import dev.workboard.log.EventLog;
import dev.workboard.node.cluster.Cluster;
import dev.workboard.node.config.LiveSettings;
import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.RequestFault;
import dev.workboard.node.wire.Wire;
import dev.workboard.openclaw.GatewayLink;
import dev.workboard.protocol.access.Caller;
import dev.workboard.protocol.param.Args;
import dev.workboard.protocol.param.ToolArguments;
import dev.workboard.query.PreparedJson;
import dev.workboard.query.bus.Queries;
import dev.workboard.workers.fleet.Runners;
import java.nio.ByteBuffer;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Calls every method and tool by name, for all transports alike. */
public final class Catalog {
    private static final Set<String> VERDICT_TOOLS = Set.of("workboard_approve", "workboard_request_changes");

    private record Bound(Operation operation, Operation.Handler handler) {}

    private final Operations operations;
    private final Map<String, Bound> bound = new HashMap<>();
    private final LeaderRelay relay;
    private final IdempotentRequests repeats;
    private final Writer writer;
    private final Queries queries;
    private final InstantSource clock;
    private final MaskedArguments masked;

    /**
     * Binds each operation to its handler. It fails at once if an operation needs a group that is not among those
     * given.
     */
    public Catalog(
            Operations operations,
            List<OperationGroup> groups,
            EventLog log,
            Writer writer,
            Queries queries,
            InstantSource clock,
            Cluster cluster,
            GatewayLink link,
            Runners runners,
            LiveSettings settings) {
        masked = new MaskedArguments(settings, log, runners);
        this.operations = operations;
        this.writer = writer;
        this.queries = queries;
        this.clock = clock;
        Stream.concat(operations.methods().stream(), operations.tools().stream())
                .forEach(operation -> bound.put(
                        operation.name(),
                        new Bound(operation, operation.binding().to(groups))));
        repeats = new IdempotentRequests(log, clock);
        relay = new LeaderRelay(
                cluster,
                () -> link.address().isPresent() || !runners.agents().isEmpty(),
                (name, caller, arguments) -> invokeHere(name, caller, arguments, Wire::write));
    }

    public Operations operations() {
        return operations;
    }

    /** Calls a method. It never throws: a refusal of any kind fails the returned future. */
    public CompletableFuture<?> call(String method, Caller caller, JsonNode params) {
        return operations.isMethod(method) ? invoke(method, caller, params, Wire::write) : unknown("method", method);
    }

    /**
     * Calls a tool, and completes with its answer as JSON text. Cancelling that future ends a wait for work.
     *
     * @param brief whether a write answers with short rows in place of whole cards, to spare a model's context
     */
    public CompletableFuture<String> useTool(String tool, Caller caller, JsonNode args, boolean brief) {
        if (!operations.isTool(tool)) {
            return unknown("tool", tool);
        }
        boolean shorten = brief && named(tool).operation.scope() != Scope.READ;
        Function<Object, byte[]> json = shorten ? Wire::writeBriefly : Wire::write;
        try {
            ToolArguments arguments = new ToolArguments(
                    masked.of(args, caller.actor()), named(tool).operation.signature());
            CompletableFuture<?> call = invoke(tool, caller, arguments.values(), json);
            return Cancellation.passedOn(
                    call.thenApply(answer -> arguments.noteIgnored(new String(json.apply(answer), UTF_8))), call);
        } catch (Refusal refusal) {
            return CompletableFuture.failedFuture(refusal);
        }
    }

    /** Returns the arguments with the value of an {@code Idempotency-Key} header as their {@code requestId}, if the operation takes one. */
    public JsonNode withRequestId(String name, JsonNode arguments, @Nullable String header) {
        Bound target = bound.get(name);
        if (header == null
                || target == null
                || !target.operation.signature().all().contains(CommonParams.REQUEST_ID)) {
            return arguments;
        }
        JsonNode given = arguments.isNull() || arguments.isMissingNode() ? Json.MAPPER.createObjectNode() : arguments;
        // The header's standard puts its value in quotes, which most clients leave out.
        return given instanceof ObjectNode object && !object.hasNonNull(CommonParams.REQUEST_ID.name())
                ? object.put(CommonParams.REQUEST_ID.name(), header.replaceAll("^\"|\"$", ""))
                : given;
    }

    private Bound named(String name) {
        return requireNonNull(bound.get(name), name);
    }

    private CompletableFuture<?> invoke(String name, Caller caller, JsonNode arguments, Function<Object, byte[]> json) {
        try {
            return relay.mustRelay(named(name).operation.place())
                    ? relay.call(name, caller, arguments)
                    : invokeHere(name, caller, arguments, json);
        } catch (RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private CompletableFuture<?> invokeHere(
            String name, Caller caller, JsonNode arguments, Function<Object, byte[]> usualJson) {
        Bound target = named(name);
        Scope other = target.operation.otherScope();
        if (target.operation.keys() != Operation.Keys.RUNNER && (other == null || !other.within(caller.scopes()))) {
            caller.require(target.operation.scope());
        }
        if (!target.operation.readOnly() && !VERDICT_TOOLS.contains(name)) {
            caller.refuseIfReviewing();
        }
        BoardAccess boards = caller.actor().boardAccess();
        if (target.operation.keys() == Operation.Keys.UNLIMITED) {
            boards.requireAll();
        }
        if (!arguments.isObject() && !arguments.isNull() && !arguments.isMissingNode()) {
            throw Failure.invalidRequest(
                            RequestFault.MALFORMED_REQUEST, "The arguments of " + name + " must be a JSON object.")
                    .rejection();
        }
        Args args = new Args(arguments, target.operation.signature());
        boolean brief = args.get(CommonParams.BRIEF, false);
        Function<Object, byte[]> json = brief ? Wire::writeBriefly : usualJson;
        String requestId = args.get(CommonParams.REQUEST_ID);
        IdempotentRequest request = requestId == null
                ? null
                : new IdempotentRequest(requestId, name, arguments, writer, caller.actor(), json);
        Invocation call = new Invocation(
                this, writer, queries.limitedTo(boards), clock, caller, args, target.operation.claimRule(), request);
        Supplier<CompletableFuture<?>> handler = () -> request == null
                ? target.handler.handle(call)
                : repeats.run(request, target.operation.scope() != Scope.READ, () -> target.handler.handle(call));
        if (boards.isLimited()) {
            return new LimitedAnswers(call.queries(), arguments, json).of(handler);
        }
        CompletableFuture<?> answer = handler.get();
        return brief
                ? Cancellation.passedOn(
                        answer.thenApply(whole -> new PreparedJson(ByteBuffer.wrap(json.apply(whole)))), answer)
                : answer;
    }

    private static <T> CompletableFuture<T> unknown(String kind, String name) {
        return CompletableFuture.failedFuture(Failure.invalidRequest(
                        404, RequestFault.UNKNOWN_OPERATION, "unknown " + kind + ": " + Text.cut(name, 100))
                .rejection());
    }
}
