package dev.workboard.protocol.catalog;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** The declared methods and tools. This describes them, with no store at hand; a {@link Catalog} calls them. */
public final class Operations {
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
}
