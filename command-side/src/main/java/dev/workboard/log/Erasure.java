package dev.workboard.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.BlobHash;
import dev.workboard.domain.FreeText;
import dev.workboard.domain.Json;
import dev.workboard.domain.redaction.LeakedText;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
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
    public static final String REDACTED = LeakedText.REDACTED;

    public static Erasure of(StoredRow row) {
        List<String> blobs = Blobs.of(row.event()); // refuses a row that cannot be read
        return of(row.payload().getBytes(UTF_8), EventTypes.named(row.type()).shapeOf(row.version()), blobs);
    }

    /** Erases only the secret from the row's free text, and of its blobs only those that are given. */
    public static Erasure of(StoredRow row, LeakedText secret, Set<String> leakedBlobs) {
        List<String> blobs =
                Blobs.of(row.event()).stream().filter(leakedBlobs::contains).toList();
        return of(
                row.payload().getBytes(UTF_8),
                EventTypes.named(row.type()).shapeOf(row.version()),
                blobs,
                new Edit(secret::eraseFrom, leakedBlobs::contains));
    }

    /** Edits each of the row's free texts, and leaves its blobs. */
    public static Erasure of(StoredRow row, UnaryOperator<String> edit) {
        return of(
                row.payload().getBytes(UTF_8),
                EventTypes.named(row.type()).shapeOf(row.version()),
                List.of(),
                new Edit(edit, sha256 -> false));
    }

    static Erasure of(byte[] stored, Class<?> shape, List<String> blobs) {
        return of(stored, shape, blobs, new Edit(text -> REDACTED, sha256 -> true));
    }

    /** What becomes of each free text, and which references to blobs are removed. */
    private record Edit(UnaryOperator<String> text, Predicate<String> removesBlob) {}

    private static Erasure of(byte[] stored, Class<?> shape, List<String> blobs, Edit edit) {
        JsonNode payload = Json.MAPPER.readTree(stored);
        Set<String> texts = new LinkedHashSet<>();
        erase(payload, shape, edit, texts);
        return new Erasure(Json.MAPPER.writeValueAsBytes(payload), texts, blobs);
    }

    public boolean isEmpty() {
        return texts.isEmpty() && blobs.isEmpty();
    }

    private static void erase(JsonNode value, Class<?> shape, Edit edit, Set<String> texts) {
        if (value.isArray()) {
            value.forEach(item -> erase(item, shape, edit, texts));
        } else if (value instanceof ObjectNode object) {
            for (PayloadProperty property : PayloadProperty.of(shape)) {
                JsonNode held = object.path(property.name());
                if (property.mark() == FreeText.class) {
                    replaceText(object, property.name(), edit, texts);
                } else if (property.mark() != BlobHash.class) {
                    erase(held, property.type(), edit, texts);
                } else if (edit.removesBlob.test(held.asString(""))) {
                    object.remove(property.name());
                }
            }
        }
    }

    /** The items of a list that have become equal are merged. An empty list or a null holds no text, and stays. */
    private static void replaceText(ObjectNode object, String name, Edit edit, Set<String> texts) {
        UnaryOperator<String> replace = text -> {
            String edited = edit.text.apply(text);
            if (!edited.equals(text)) {
                texts.add(text);
            }
            return edited;
        };
        JsonNode value = object.path(name);
        if (value.isString()) {
            object.put(name, replace.apply(value.asString()));
        } else if (!value.isEmpty()) {
            List<String> items = value.valueStream()
                    .map(JsonNode::asString)
                    .map(replace)
                    .distinct()
                    .toList();
            items.forEach(object.putArray(name)::add);
        }
    }
}
