package dev.workboard.maintenance.importing;

import dev.workboard.domain.Text;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads the values of a tracker's JSON. Each method takes the first of several names that has a value. */
final class JsonFields {
    private JsonFields() {}

    static @Nullable String text(JsonNode object, String... names) {
        return Arrays.stream(names)
                .map(object::path)
                .filter(JsonNode::isValueNode)
                .map(value -> Text.trimToNull(value.asString("").replace("\r\n", "\n")))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** Go writes the year 1 for a time that is not set. */
    static @Nullable Long time(JsonNode object, String... names) {
        String text = text(object, names);
        return text == null || text.startsWith("0001-") ? null : DateParser.parse(text);
    }

    static Set<String> names(String spaced) {
        return Set.of(spaced.split(" ", -1));
    }
}
