package dev.workboard.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.BlobHash;
import dev.workboard.domain.FreeText;
import dev.workboard.domain.Json;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a redaction makes of one row. It edits the JSON as it is stored, by the marks on the record of that row's version,
 * so the row keeps the version that its hash covers.
 *
 * @param payload the stored JSON without its {@link FreeText}
 * @param texts the texts that are gone
 * @param blobs the SHA-256 of each blob that the payload no longer refers to
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record Erasure(byte[] payload, Set<String> texts, List<String> blobs) {
    /** What stands in the place of erased text. */
    public static final String REDACTED = "[redacted]";

    public static Erasure of(StoredRow row) {
        List<String> blobs = Blobs.of(row.event()); // refuses a row that cannot be read
        return of(row.payload().getBytes(UTF_8), EventTypes.named(row.type()).shapeOf(row.version()), blobs);
    }

    static Erasure of(byte[] stored, Class<?> shape, List<String> blobs) {
        JsonNode payload = Json.MAPPER.readTree(stored);
        Set<String> texts = new LinkedHashSet<>();
        erase(payload, shape, texts);
        return new Erasure(Json.MAPPER.writeValueAsBytes(payload), texts, blobs);
    }

    public boolean isEmpty() {
        return texts.isEmpty() && blobs.isEmpty();
    }

    private static void erase(JsonNode value, Class<?> shape, Set<String> texts) {
        if (value.isArray()) {
            value.forEach(item -> erase(item, shape, texts));
        } else if (value instanceof ObjectNode object) {
            for (PayloadProperty property : PayloadProperty.of(shape)) {
                if (property.mark() == FreeText.class) {
                    replaceText(object, property.name(), texts);
                } else if (property.mark() == BlobHash.class) {
                    object.remove(property.name());
                } else {
                    erase(object.path(property.name()), property.type(), texts);
                }
            }
        }
    }

    /** A list of texts becomes a list of one placeholder. An empty list or a null holds no text, and stays. */
    private static void replaceText(ObjectNode object, String name, Set<String> texts) {
        JsonNode value = object.path(name);
        if (value.isString()) {
            texts.add(value.asString());
            object.put(name, REDACTED);
        } else if (!value.isEmpty()) {
            value.forEach(item -> texts.add(item.asString()));
            object.putArray(name).add(REDACTED);
        }
    }
}
