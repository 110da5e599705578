package dev.workboard.query.history;

import static java.util.Objects.requireNonNull;

import dev.workboard.domain.Json;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.Card;
import dev.workboard.query.card.CardView;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The difference between two states of a card, field by field, in the protocol's names and shapes. */
public final class Changes {
    /**
     * One field's old and new value. An item that a list gained has no {@code from}, and one that it lost has no {@code
     * to}.
     */
    public record FieldChange(
            String field, @Nullable JsonNode from, @Nullable JsonNode to) {}

    private static final Set<String> BOOKKEEPING =
            Set.of("id", "createdAt", "updatedAt", "events", "token", "metadata", "automation");
    private static final Set<String> OPENED = Set.of("claim", "execution", "launch", "workerProtocol", "stale");

    private Changes() {}

    static List<FieldChange> between(@Nullable Card before, @Nullable Card after) {
        Map<String, JsonNode> old = fields(before);
        Map<String, JsonNode> now = after == null ? old : fields(after);
        List<FieldChange> changes = new ArrayList<>();
        Stream.concat(now.keySet().stream(), old.keySet().stream())
                .distinct()
                .filter(field -> !Objects.equals(old.get(field), now.get(field)))
                .forEach(field -> {
                    JsonNode sample = requireNonNull(Values.or(now.get(field), old.get(field)));
                    if (sample.path(0).isObject()) {
                        items(field, byId(old.get(field)), byId(now.get(field)), changes);
                    } else {
                        changes.add(new FieldChange(field, old.get(field), now.get(field)));
                    }
                });
        return changes;
    }

    /**
     * Compares the items of a list. A card shows only the latest items, so one that vanishes while another is added was
     * not removed, and is not reported.
     */
    private static void items(
            String list, Map<String, JsonNode> old, Map<String, JsonNode> now, List<FieldChange> changes) {
        now.forEach((id, item) -> {
            if (!item.equals(old.get(id))) {
                changes.add(new FieldChange(list, old.get(id), item));
            }
        });
        if (old.size() > now.size() || old.keySet().containsAll(now.keySet())) {
            old.keySet().stream()
                    .filter(id -> !now.containsKey(id))
                    .forEach(id -> changes.add(new FieldChange(list, old.get(id), null)));
        }
    }

    private static Map<String, JsonNode> byId(@Nullable JsonNode list) {
        Map<String, JsonNode> items = new LinkedHashMap<>();
        Stream.ofNullable(list)
                .flatMap(JsonNode::valueStream)
                .forEach(item ->
                        items.put(item.path("id").asString(item.path("kind").asString("")), item));
        return items;
    }

    private static Map<String, JsonNode> fields(@Nullable Card card) {
        Map<String, JsonNode> fields = new LinkedHashMap<>();
        if (card != null) {
            JsonNode view = Json.MAPPER.valueToTree(CardView.of(card));
            Stream.of(view, view.path("metadata"), view.path("metadata").path("automation"))
                    .forEach(level -> collect("", level, fields));
        }
        return fields;
    }

    private static void collect(String prefix, JsonNode object, Map<String, JsonNode> fields) {
        object.properties().forEach(field -> {
            if (OPENED.contains(field.getKey())) {
                collect(field.getKey() + ".", field.getValue(), fields);
            } else if (!BOOKKEEPING.contains(field.getKey())
                    && !(field.getValue().isArray() && field.getValue().isEmpty())) {
                fields.put(prefix + field.getKey(), field.getValue());
            }
        });
    }
}
