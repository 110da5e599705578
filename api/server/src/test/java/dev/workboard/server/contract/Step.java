package dev.workboard.server.contract;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** One step of a scenario: a {@code call}, a {@code tool}, an {@code event} or a {@code sleepMs}, and what must come of it. */
record Step(JsonNode json) {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\{([^}]+)}");

    /** A part of the answer to compare. Its path is null for the whole. */
    record Part(String path, String parent, JsonNode expected) {}

    String name() {
        return Stream.of("call", "tool", "event", "get")
                .filter(json::has)
                .map(kind -> json.get(kind).asString())
                .findFirst()
                .orElse("sleep");
    }

    /** Whether a call must be refused. An {@code error} on an event's step means only that no event may come. */
    boolean expectsRefusal() {
        return json.has("error") && !json.has("event");
    }

    List<Part> parts() {
        JsonNode pick = json.path("pick");
        return pick.isArray()
                ? IntStream.range(0, pick.size())
                        .mapToObj(i ->
                                part(pick.get(i).asString(), json.path("result").path(i)))
                        .toList()
                : List.of(part(pick.stringValue(null), json.path("result")));
    }

    private Part part(String path, JsonNode expected) {
        String parent = path == null
                ? name()
                : Arrays.stream(path.split("\\."))
                        .filter(key -> !key.matches("\\*|-?\\d+"))
                        .reduce(name(), (earlier, later) -> later);
        return new Part(path, parent, expected);
    }

    /** Follows a dotted path, in which -1 is a list's last item and * each of them. What is absent is null. */
    static JsonNode pick(JsonNode value, String path) {
        if (path == null) {
            return value.isMissingNode() ? NullNode.getInstance() : value;
        }
        int dot = path.indexOf('.');
        String key = dot < 0 ? path : path.substring(0, dot);
        String rest = dot < 0 ? null : path.substring(dot + 1);
        if (!value.isArray()) {
            return pick(value.path(key), rest);
        }
        if (key.equals("*")) {
            return JsonNodeFactory.instance
                    .arrayNode()
                    .addAll(value.valueStream().map(item -> pick(item, rest)).toList());
        }
        int index = Integer.parseInt(key);
        return pick(value.path(index < 0 ? value.size() + index : index), rest);
    }

    /** Fills in references to saved answers, {@code $repeat} and {@code $now}, which counts from the server's time. */
    static JsonNode expand(JsonNode value, JsonNode saved, long now) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (value.isArray()) {
            return nodes.arrayNode()
                    .addAll(value.valueStream()
                            .map(item -> expand(item, saved, now))
                            .toList());
        }
        if (value.has("$repeat")) {
            return nodes.stringNode(
                    value.get("$repeat").asString().repeat(value.get("times").asInt()));
        }
        if (value.has("$now")) {
            return nodes.numberNode(now + value.get("$now").asLong());
        }
        if (value.isObject()) {
            ObjectNode object = nodes.objectNode();
            value.properties().forEach(field -> object.set(field.getKey(), expand(field.getValue(), saved, now)));
            return object;
        }
        if (!value.isString()) {
            return value;
        }
        Matcher reference = REFERENCE.matcher(value.asString());
        return reference.matches()
                ? pick(saved, reference.group(1))
                : nodes.stringNode(reference.replaceAll(found ->
                        Matcher.quoteReplacement(pick(saved, found.group(1)).asString())));
    }
}
