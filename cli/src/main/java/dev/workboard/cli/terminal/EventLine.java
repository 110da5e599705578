package dev.workboard.cli.terminal;

import static java.util.stream.Collectors.joining;

import dev.workboard.domain.Text;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Formats the log's events, and the changes that they made, for people to read. */
public final class EventLine {
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ssXXX", Locale.ROOT).withZone(ZoneId.systemDefault());

    private EventLine() {}

    public static String time(long millis) {
        return TIME.format(Instant.ofEpochMilli(millis));
    }

    /** Returns the start of an event's line: its position, time and actor. */
    public static String start(JsonNode event) {
        JsonNode actor = event.path("actor");
        String key = actor.path("key").asString("");
        return "%6s  %s  %s %s%s"
                .formatted(
                        event.path("position").asLong(),
                        time(event.path("at").asLong()),
                        actor.path("type").asString(),
                        actor.path("id").asString(),
                        key.isEmpty() || key.equals(actor.path("id").asString()) ? "" : " (key " + key + ")");
    }

    public static String of(JsonNode event) {
        JsonNode stream = event.path("stream");
        String id = stream.path("id").asString();
        return Terminal.oneLine(String.join(
                        "  ",
                        start(event),
                        stream.path("type").asString() + " " + (id.length() == 36 ? CardLine.shortId(id) : id),
                        event.path("type").asString(),
                        event.path("data").isEmpty()
                                ? ""
                                : Text.cut(event.path("data").toString(), 160)))
                .stripTrailing();
    }

    /** Describes a field's old and new value, or an item that a list gained, lost or changed. */
    public static String change(JsonNode change) {
        String field = change.path("field").asString();
        JsonNode from = change.path("from");
        JsonNode to = change.path("to");
        boolean item = from.has("createdAt") || to.has("createdAt");
        return Terminal.oneLine(field + ": "
                + (item && from.isMissingNode()
                        ? "+ " + value(field, to)
                        : item && to.isMissingNode()
                                ? "- " + value(field, from)
                                : value(field, from) + " → " + value(field, to)));
    }

    public static String value(String field, JsonNode value) {
        if (value.isMissingNode()) {
            return "(none)";
        }
        if (value instanceof ObjectNode object) {
            return object
                    .deepCopy()
                    .remove(List.of("id", "cardId", "createdAt", "sequence", "actions"))
                    .properties()
                    .stream()
                    .map(inner -> inner.getKey() + "=" + value(inner.getKey(), inner.getValue()))
                    .collect(joining(" "));
        }
        return value.isNumber() && field.endsWith("At")
                ? time(value.asLong())
                : value.isString() && value.asString().matches("[\\w:.@/-]+") ? value.asString() : value.toString();
    }
}
