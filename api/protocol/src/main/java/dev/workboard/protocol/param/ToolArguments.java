package dev.workboard.protocol.param;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import dev.workboard.domain.Json;
import dev.workboard.domain.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Brings the arguments that a model wrote into the form that a tool's schema asks for, and notes those that will have no
 * effect. It refuses almost nothing: that is left to the parameters.
 */
public final class ToolArguments {
    /** What else models call a parameter, spelled as {@link #plain} gives it. */
    private static final Map<String, Set<String>> SYNONYMS = Map.ofEntries(
            entry("id", Set.of("cardid", "card", "taskid", "attachmentid", "subscriptionid")),
            entry("title", Set.of("name", "subject")),
            entry("notes", Set.of("description", "details", "body", "note")),
            entry("agentId", Set.of("assignee", "assignedto", "agent")),
            entry("parents", Set.of("dependson", "dependencies", "blockedby", "parent", "parentid", "parentids")),
            entry("parentId", Set.of("parent")),
            entry("childId", Set.of("child")),
            entry("children", Set.of("subtasks")),
            entry("boardId", Set.of("board")),
            entry("labels", Set.of("tags", "label", "tag")),
            entry("label", Set.of("tag")),
            entry("status", Set.of("state")),
            entry("token", Set.of("claimtoken")),
            entry("body", Set.of("comment", "text", "message")),
            entry("note", Set.of("notes")),
            entry("text", Set.of("query")),
            entry("summary", Set.of("result")),
            entry("cursor", Set.of("nextcursor")));

    private static final int MOST_NAMED = 20;

    private final List<String> ignored = new ArrayList<>();
    private final JsonNode values;

    /** Changes the given object in place. */
    public ToolArguments(JsonNode given, Signature signature) {
        Schema schema = signature.schema();
        values = dropBlanks(given.isString() ? TypeCoercion.as(schema, given, "args") : given);
        if (values instanceof ObjectNode object) {
            tidyFields(object, requireNonNull(schema.properties()), "");
            dropBlanks(object);
        }
    }

    public JsonNode values() {
        return values;
    }

    /** Adds {@code ignoredArguments} to an answer, if there were any: each one's name with the reason. */
    public String noteIgnored(String answer) {
        return ignored.isEmpty()
                ? answer
                : ((ObjectNode) Json.MAPPER.readTree(answer))
                        .set("ignoredArguments", Json.MAPPER.valueToTree(ignored))
                        .toString();
    }

    private void tidyFields(ObjectNode object, Map<String, Schema> fields, String prefix) {
        for (String given : List.copyOf(object.propertyNames())) {
            String name = fields.containsKey(given) ? given : meantBy(given, fields.keySet());
            if (name == null) {
                ignore(prefix + Text.cut(given, 60), "there is no such argument");
            } else if (!name.equals(given) && object.has(name)) {
                ignore(prefix + Text.cut(given, 60), name + " was given too");
            } else {
                JsonNode value = name.equals(given) ? object.get(given) : object.remove(given);
                object.set(name, tidy(value, requireNonNull(fields.get(name)), prefix + name));
            }
        }
    }

    private static @Nullable String meantBy(String given, Set<String> names) {
        String plain = plain(given);
        return Stream.concat(
                        names.stream().filter(name -> plain(name).equals(plain)),
                        names.stream()
                                .filter(name ->
                                        SYNONYMS.getOrDefault(name, Set.of()).contains(plain)))
                .findFirst()
                .orElse(null);
    }

    private static String plain(String name) {
        return name.replace("_", "").replace("-", "").toLowerCase(Locale.ROOT);
    }

    private JsonNode tidy(JsonNode given, Schema schema, String path) {
        if (Params.isBlank(given)) {
            return given;
        }
        JsonNode value = TypeCoercion.as(schema, given, path);
        if (value instanceof ObjectNode object
                && schema.properties() != null
                && !schema.properties().isEmpty()) {
            tidyFields(object, schema.properties(), path + ".");
        } else if (value instanceof ArrayNode list && schema.items() != null) {
            for (int i = 0; i < list.size(); i++) {
                list.set(i, tidy(list.get(i), schema.items(), path + "[" + i + "]"));
            }
        } else if (schema.type().equals("integer") && path.endsWith("At")) {
            return TypeCoercion.time(value, path);
        } else if (path.endsWith("Seconds")
                && value.isNumber()
                && value.numberValue().doubleValue() <= 0) {
            return NullNode.getInstance(); // Models write 0 for a duration that they do not care about.
        } else if (!value.isNull()) {
            noteMisfit(value, schema, path);
        }
        return value;
    }

    /** A parameter either refuses a value that does not fit, and then there is no answer to add to, or passes over it. */
    private void noteMisfit(JsonNode value, Schema schema, String path) {
        boolean fits = switch (schema.type()) {
            case "string" -> value.isString();
            case "boolean" -> value.isBoolean();
            case "integer", "number" -> value.isNumber();
            case "object" -> value.isObject();
            default -> true;
        };
        if (!fits) {
            ignore(path, "it must be a JSON " + schema.type());
        } else if (schema.choices() != null && !schema.choices().contains(value.asString())) {
            ignore(path, "it must be one of " + String.join(", ", schema.choices()));
        }
    }

    private void ignore(String path, String why) {
        if (ignored.size() <= MOST_NAMED) {
            ignored.add(ignored.size() < MOST_NAMED ? path + ": " + why : "and more");
        }
    }

    /**
     * Removes the arguments that are blank or null, at any depth, because models fill optional ones that way. An object
     * that held nothing else is removed too.
     */
    private static JsonNode dropBlanks(JsonNode value) {
        if (value instanceof ObjectNode object) {
            object.properties().removeIf(field -> {
                JsonNode inner = field.getValue();
                return Params.isBlank(inner)
                        || (!inner.isEmpty() && dropBlanks(inner).isObject() && inner.isEmpty());
            });
        } else if (value.isArray()) {
            value.forEach(ToolArguments::dropBlanks);
        }
        return value;
    }
}
