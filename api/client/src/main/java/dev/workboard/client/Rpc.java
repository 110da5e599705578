package dev.workboard.client;

import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.type.TypeFactory;

/** A method of the catalog, with the type as which its answer is read. {@link Rpcs} lists them. */
public final class Rpc<T> {
    private final String method;
    private final String pointer;
    private final Class<?> type;
    private final boolean listing;

    private Rpc(String method, String pointer, Class<?> type, boolean listing) {
        this.method = method;
        this.pointer = pointer;
        this.type = type;
        this.listing = listing;
    }

    /** The whole answer is the record. */
    static <T> Rpc<T> of(String method, Class<T> type) {
        return new Rpc<>(method, "", type, false);
    }

    /** One field of the answer holds the value. */
    static <T> Rpc<T> with(String method, String field, Class<T> type) {
        return new Rpc<>(method, "/" + field, type, false);
    }

    /** One field of the answer holds a list. */
    static <T> Rpc<List<T>> listing(String method, String field, Class<T> type) {
        return new Rpc<>(method, "/" + field, type, true);
    }

    /** Returns a new, empty object to put a call's parameters in. */
    public static ObjectNode params() {
        return JsonNodeFactory.instance.objectNode();
    }

    /** Reads JSON from a server as a record. */
    public static <T> T read(JsonNode json, Class<T> type) {
        return of("", type).read(json);
    }

    public T read(JsonNode answer) {
        TypeFactory types = AnswerMapper.MAPPER.getTypeFactory();
        try {
            return AnswerMapper.MAPPER.treeToValue(
                    answer.requiredAt(pointer),
                    listing ? types.constructCollectionType(List.class, type) : types.constructType(type));
        } catch (JacksonException e) {
            throw new CommandFailure(
                    "The answer is not one that this Workboard can read: " + e.getOriginalMessage(), e);
        }
    }

    String method() {
        return method;
    }
}
