package dev.workboard.api.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.workboard.api.access.AccessKeys;
import dev.workboard.api.access.Caller;
import dev.workboard.api.board.BoardOperations;
import dev.workboard.api.card.PlanOperations;
import dev.workboard.api.card.ReadOperations;
import dev.workboard.api.card.RecordOperations;
import dev.workboard.api.card.WorkOperations;
import dev.workboard.api.dashboard.AppOperations;
import dev.workboard.api.dashboard.BridgeOperations;
import dev.workboard.api.dashboard.ChatOperations;
import dev.workboard.api.dashboard.DashboardOperations;
import dev.workboard.api.dashboard.DashboardTools;
import dev.workboard.api.dashboard.Reach;
import dev.workboard.api.dispatch.DispatchOperations;
import dev.workboard.api.dispatch.SlashCommand;
import dev.workboard.api.history.HistoryOperations;
import dev.workboard.api.link.LinkOperations;
import dev.workboard.api.notification.NotificationOperations;
import dev.workboard.api.param.Params;
import dev.workboard.api.param.Signature;
import dev.workboard.api.session.SessionOperations;
import dev.workboard.api.session.SessionsBoardOperations;
import dev.workboard.api.wire.Failure;
import dev.workboard.api.wire.Wire;
import dev.workboard.domain.Text;
import dev.workboard.domain.access.Scope;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Every method and tool, by name. */
public final class Catalog {
    private static final Declarations ALL = declare();

    private final Services services;

    public Catalog(Services services) {
        this.services = services;
    }

    private static Declarations declare() {
        Declarations all = new Declarations();
        all.read(Signature.NONE, call -> completedFuture(Map.of("ok", true, "ts", call.now())))
                .gatewayMethod("health", "Answers while the server runs.");
        ReadOperations.declare(all);
        PlanOperations.declare(all);
        WorkOperations.declare(all);
        RecordOperations.declare(all);
        DispatchOperations.declare(all);
        BoardOperations.declare(all);
        NotificationOperations.declare(all);
        HistoryOperations.declare(all);
        SessionOperations.declare(all);
        SessionsBoardOperations.declare(all);
        AccessKeys.declare(all);
        LinkOperations.declare(all);
        SlashCommand.declare(all);
        DashboardOperations.declare(all);
        BridgeOperations.declare(all);
        AppOperations.declare(all);
        DashboardTools.declare(all);
        ChatOperations.declare(all);
        Reach.check(all.methods.values());
        return all;
    }

    public static Collection<Operation> methods() {
        return Collections.unmodifiableCollection(ALL.methods.values());
    }

    public static Collection<Operation> tools() {
        return Collections.unmodifiableCollection(ALL.tools.values());
    }

    public CompletableFuture<?> call(String method, Caller caller, JsonNode params) {
        Operation operation = ALL.methods.get(method);
        return operation == null ? unknown("method", method) : operation.invoke(services, caller, params);
    }

    /**
     * Answers with JSON text.
     *
     * @param brief whether a write answers with short rows in place of whole cards, to spare a model's context
     */
    public CompletableFuture<String> useTool(String tool, Caller caller, JsonNode args, boolean brief) {
        Operation operation = ALL.tools.get(tool);
        if (operation == null) {
            return unknown("tool", tool);
        }
        return operation
                .invoke(services, caller, dropBlanks(args))
                .thenApply(answer -> new String(
                        brief && operation.scope() != Scope.READ ? Wire.writeBriefly(answer) : Wire.write(answer),
                        UTF_8));
    }

    /** A method or a tool. */
    static Operation operation(String name) {
        return requireNonNull(ALL.methods.getOrDefault(name, ALL.tools.get(name)));
    }

    public static boolean isTool(String name) {
        return ALL.tools.containsKey(name);
    }

    /** The tool that does what a method does, for callers that may use only tools. */
    public static Optional<String> toolFor(String method) {
        return Optional.ofNullable(ALL.methods.get(method))
                .flatMap(operation -> tools().stream()
                        .filter(tool -> tool.handler().equals(operation.handler()))
                        .findFirst())
                .map(Operation::name);
    }

    private static <T> CompletableFuture<T> unknown(String kind, String name) {
        return CompletableFuture.failedFuture(
                Failure.invalidRequest(404, "unknown " + kind + ": " + Text.cut(name, 100))
                        .rejection());
    }

    /** Models fill optional arguments with "" or null, at any depth. An object of nothing but those is not given either. */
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
