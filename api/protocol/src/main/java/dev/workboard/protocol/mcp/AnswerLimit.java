package dev.workboard.protocol.mcp;

import dev.workboard.domain.Json;
import dev.workboard.domain.Refusal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Shortens an answer to what MCP clients take, and says in it what was left out. */
final class AnswerLimit {
    /** Clients refuse more than 25,000 tokens, and no token is shorter than a byte. */
    static final int BYTES = 24_000;

    /** The rest is for the list of cuts. */
    static final int CONTENT_BYTES = 22_000;

    /** An object that cannot give each field this much is cut as a list is. */
    private static final int SMALLEST_SHARE = 64;

    /** A list whose first item does not fit keeps a part of that item if it has this much room. */
    private static final int SMALLEST_PARTIAL_ITEM = 4000;

    /** A text, list or object at the JSON Pointer {@code part}, of whose {@code total} characters, items or fields the first are shown. */
    private record Cut(String part, int nextOffset, int total) {}

    private final List<Cut> cuts = new ArrayList<>();

    private AnswerLimit() {}

    static boolean fits(JsonNode answer) {
        return size(answer) <= BYTES;
    }

    /** Returns the answer, shortened if need be. {@code advice} tells the model how to get the rest. */
    static JsonNode whole(JsonNode answer, String advice) {
        return fits(answer) ? answer : within(advice, (limit, room) -> (ObjectNode) limit.shorten(answer, "", 0, room));
    }

    /** Returns {@code {part, offset, value}}, with as much of one part of the answer as fits. */
    static JsonNode part(JsonNode answer, String part, int offset, String advice) {
        JsonNode value = part.isEmpty() || part.startsWith("/") ? answer.at(part) : answer.path(part);
        if (value.isMissingNode()) {
            throw Refusal.invalid(
                    "part", "The answer has no part " + part + ". Give one that its list under truncated names.");
        }
        return within(
                advice,
                (limit, room) -> Json.MAPPER
                        .createObjectNode()
                        .put("part", part)
                        .put("offset", offset)
                        .set("value", limit.shorten(value, part, offset, room)));
    }

    private static JsonNode within(String advice, BiFunction<AnswerLimit, Integer, ObjectNode> shortening) {
        for (int room = CONTENT_BYTES; ; room = room * 3 / 4) {
            AnswerLimit limit = new AnswerLimit();
            ObjectNode answer = shortening.apply(limit, room);
            if (!limit.cuts.isEmpty()) {
                answer.putObject("truncated").put("message", advice).set("parts", Json.MAPPER.valueToTree(limit.cuts));
            }
            if (fits(answer) || room == 0) {
                return answer;
            }
        }
    }

    private JsonNode shorten(JsonNode value, String part, int offset, int room) {
        if (!(value.isString() || value.isContainer()) || (offset == 0 && size(value) <= room)) {
            return value;
        }
        if (value.isString()) {
            return startOfText(value.asString(), part, offset, room);
        }
        int roomForValues = room
                - value.propertyNames().stream()
                        .mapToInt(name -> size(name) + 2)
                        .sum();
        return value.isObject() && offset == 0 && roomForValues >= value.size() * SMALLEST_SHARE
                ? shareAmongFields(value, part, roomForValues)
                : firstItems(value, part, offset, room);
    }

    /** Cuts after a multiple of four characters, so that each piece of base64 can be decoded by itself. */
    private JsonNode startOfText(String text, String part, int offset, int room) {
        int start = Math.min(offset, text.length());
        int end = Math.min(text.length(), start + Math.max(0, room));
        while (end > start && size(text.substring(start, end)) > room) {
            end = start + (end - start) * 9 / 10;
        }
        if (end < text.length()) {
            end -= (end - start) % 4;
            end -= end > start && Character.isHighSurrogate(text.charAt(end - 1)) ? 1 : 0;
            cuts.add(new Cut(part, end, text.length()));
        }
        return StringNode.valueOf(text.substring(start, end));
    }

    /** Small fields stay whole, and the large ones share what is left equally. */
    private JsonNode shareAmongFields(JsonNode object, String part, int room) {
        ObjectNode kept = Json.MAPPER.createObjectNode().setAll((ObjectNode) object);
        Map<String, Integer> sizes =
                object.propertyStream().collect(Collectors.toMap(Map.Entry::getKey, field -> size(field.getValue())));
        int left = room;
        int waiting = object.size();
        for (String name : object.propertyNames().stream()
                .sorted(Comparator.comparing(sizes::get))
                .toList()) {
            JsonNode value = shorten(object.get(name), below(part, name), 0, left / waiting--);
            kept.set(name, value);
            left -= size(value);
        }
        return kept;
    }

    private JsonNode firstItems(JsonNode container, String part, int offset, int room) {
        List<String> names = List.copyOf(container.propertyNames());
        ArrayNode items = Json.MAPPER.createArrayNode();
        ObjectNode fields = Json.MAPPER.createObjectNode();
        int left = room - 2;
        int next = offset;
        for (; next < container.size(); next++) {
            String name = container.isArray() ? String.valueOf(next) : names.get(next);
            JsonNode item = container.isArray() ? container.get(next) : container.get(name);
            left -= container.isArray() ? 1 : size(name) + 2;
            if (size(item) > left && (next > offset || left < SMALLEST_PARTIAL_ITEM)) {
                break;
            }
            JsonNode kept = shorten(item, below(part, name), 0, left);
            left -= size(kept);
            items.add(kept);
            fields.set(name, kept);
        }
        if (next < container.size()) {
            cuts.add(new Cut(part, next, container.size()));
        }
        return container.isArray() ? items : fields;
    }

    private static String below(String part, String name) {
        return part + "/" + name.replace("~", "~0").replace("/", "~1");
    }

    private static int size(Object value) {
        return Json.MAPPER.writeValueAsBytes(value).length;
    }
}
