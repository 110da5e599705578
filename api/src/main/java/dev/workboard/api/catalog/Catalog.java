package dev.workboard.api.catalog;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.workboard.api.Workboard;
import dev.workboard.api.access.Caller;
import dev.workboard.api.board.BoardOperations;
import dev.workboard.api.card.PlanOperations;
import dev.workboard.api.card.ReadOperations;
import dev.workboard.api.card.RecordOperations;
import dev.workboard.api.card.WorkOperations;
import dev.workboard.api.dispatch.DispatchOperations;
import dev.workboard.api.notification.NotificationOperations;
import dev.workboard.api.param.Params;
import dev.workboard.api.param.Signature;
import dev.workboard.api.wire.Failure;
import dev.workboard.domain.Text;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Every method and tool, by name. */
public final class Catalog {
    private static final Declarations ALL = declare();

    private final Workboard workboard;

    public Catalog(Workboard workboard) {
        this.workboard = workboard;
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
        return operation == null ? unknown("method", method) : operation.invoke(workboard, caller, params);
    }

    public CompletableFuture<?> useTool(String tool, Caller caller, JsonNode args) {
        Operation operation = ALL.tools.get(tool);
        return operation == null ? unknown("tool", tool) : operation.invoke(workboard, caller, dropBlanks(args));
    }

    private static CompletableFuture<?> unknown(String kind, String name) {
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
