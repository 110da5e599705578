package dev.workboard.protocol.catalog;

import static java.util.Objects.requireNonNull;

import dev.workboard.node.config.ToolSet;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** The declared methods and tools. This describes them, with no store at hand; a {@link Catalog} calls them. */
public final class Operations {
    /** What a worker needs for a card that was claimed for it. */
    private static final Set<String> WORKER_TOOLS = Set.of(
            "workboard_read",
            "workboard_heartbeat",
            "workboard_comment",
            "workboard_proof",
            "workboard_complete",
            "workboard_block",
            "workboard_ask",
            "workboard_attachment_read");

    private static final Set<String> REVIEWER_TOOLS = Set.of(
            "workboard_read",
            "workboard_heartbeat",
            "workboard_comment",
            "workboard_attachment_read",
            "workboard_diff",
            "workboard_approve",
            "workboard_request_changes");

    private static final Set<String> PLANNER_TOOLS = Set.of(
            "workboard_read",
            "workboard_heartbeat",
            "workboard_attachment_read",
            "workboard_decompose",
            "workboard_block",
            "workboard_ask");

    private final Map<String, Operation> methods = new LinkedHashMap<>();
    private final Map<String, Operation> tools = new LinkedHashMap<>();

    /** Adds operations that only send commands and ask queries. */
    public Operations with(Consumer<Declarations<?>> declare) {
        declare.accept(new Declarations<>(OperationGroup.class, methods, tools));
        return this;
    }

    /** Adds the operations of a group. */
    public <G extends OperationGroup> Operations with(Class<G> group, Consumer<Declarations<G>> declare) {
        declare.accept(new Declarations<>(group, methods, tools));
        return this;
    }

    /** Returns the same operations, but with only the tools of a set. */
    public Operations offering(ToolSet set) {
        Operations offered = new Operations();
        offered.methods.putAll(methods);
        offered.tools.putAll(tools);
        if (set != ToolSet.ALL) {
            offered.tools
                    .keySet()
                    .retainAll(
                            set == ToolSet.WORKER
                                    ? WORKER_TOOLS
                                    : set == ToolSet.PLANNER ? PLANNER_TOOLS : REVIEWER_TOOLS);
        }
        return offered;
    }

    public Collection<Operation> methods() {
        return Collections.unmodifiableCollection(methods.values());
    }

    public Collection<Operation> tools() {
        return Collections.unmodifiableCollection(tools.values());
    }

    public boolean isMethod(String name) {
        return methods.containsKey(name);
    }

    public boolean isTool(String name) {
        return tools.containsKey(name);
    }

    /** Returns the name of the tool that does what a method does, for callers that may use only tools. */
    public Optional<String> toolFor(String method) {
        return Optional.ofNullable(methods.get(method))
                .flatMap(operation -> tools().stream()
                        .filter(tool -> tool.binding().equals(operation.binding()))
                        .findFirst())
                .map(Operation::name);
    }

    public Operation tool(String name) {
        return requireNonNull(tools.get(name), name);
    }

    /**
     * Whether these arguments ask a method or tool to wait. Only such a call is cancelled when its caller gives up; any other
     * is about to end anyway, and its answer must be kept for a repeat.
     */
    public boolean waits(String name, JsonNode arguments) {
        Operation operation = methods.getOrDefault(name, tools.get(name));
        return operation != null
                && arguments.hasNonNull(CommonParams.WAIT_SECONDS.name())
                && operation.signature().all().contains(CommonParams.WAIT_SECONDS);
    }
}
