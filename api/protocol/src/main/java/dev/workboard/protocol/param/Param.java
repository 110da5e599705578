package dev.workboard.protocol.param;

import dev.workboard.domain.Json;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A named argument, and how to read it. */
public record Param<T>(String name, Schema schema, Reader<T> reader) {

    /** Reads a value that is present and not null. */
    public interface Reader<T> {
        /**
         * Returns null if the value counts as not given.
         *
         * @param path the argument's name for a refusal, such as {@code children[2].title}
         */
        @Nullable
        T read(JsonNode value, String path);
    }

    public <R> Param<R> map(Function<T, @Nullable R> convert) {
        return new Param<>(name, schema, (value, path) -> {
            T read = reader.read(value, path);
            return read == null ? null : convert.apply(read);
        });
    }

    /** Reads this parameter from plain text, such as a header, and refuses the text if it is blank or invalid. */
    public T parse(String text) {
        return new Args(Json.MAPPER.createObjectNode().put(name, text), Signature.needing(this)).require(this);
    }

    public Param<T> describedAs(String description) {
        return new Param<>(name, schema.describedAs(description), reader);
    }

    /** Returns a copy of this flag or number parameter for which a value of the wrong type counts as not given. */
    public Param<T> lenient() {
        return new Param<>(
                name,
                schema,
                (value, path) -> (schema.type().equals("boolean") ? value.isBoolean() : value.isNumber())
                        ? reader.read(value, path)
                        : null);
    }
}
