package dev.workboard.protocol.param;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** As much of JSON Schema as the catalog needs. */
public record Schema(
        String type,
        @Nullable String description,
        @Nullable Integer maxLength,
        @JsonProperty("enum") @Nullable List<String> choices,
        @Nullable Schema items,
        @Nullable Map<String, Schema> properties,
        @Nullable List<String> required) {

    /**
     * The type of a parameter that takes any JSON. JSON Schema has no such type, so only methods may use it, and not
     * tools, whose schemas are published as they are.
     */
    public static final String ANY = "any";

    static Schema of(String type) {
        return new Schema(type, null, null, null, null, null, null);
    }

    static Schema text(int maxLength) {
        return new Schema("string", null, maxLength, null, null, null, null);
    }

    static Schema oneOf(List<String> choices) {
        return new Schema("string", null, null, choices, null, null, null);
    }

    static Schema listOf(Schema items) {
        return new Schema("array", null, null, null, items, null, null);
    }

    Schema describedAs(String text) {
        return new Schema(type, text.isEmpty() ? null : text, maxLength, choices, items, properties, required);
    }
}
