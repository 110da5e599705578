package dev.workboard.cli.terminal;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.workboard.client.PlainText;
import dev.workboard.domain.Actor;
import dev.workboard.domain.Text;
import dev.workboard.query.history.Changes;
import dev.workboard.query.history.EventView;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;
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
    public static String start(EventView event) {
        Actor actor = event.actor();
        String key = requireNonNullElse(actor.key(), "");
        return "%6s  %s  %s %s%s"
                .formatted(
                        event.position(),
                        time(event.at()),
                        PlainText.word(actor.type()),
                        actor.id(),
                        key.isEmpty() || key.equals(actor.id()) ? "" : " (key " + key + ")");
    }

    public static String of(EventView event) {
        EventView.StreamView stream = event.stream();
        JsonNode data = dataOf(event);
        String id = stream.id();
        return PlainText.oneLine(String.join(
                        "  ",
                        start(event),
                        stream.type() + " " + (id.length() == 36 ? PlainText.shortId(id) : id),
                        event.type(),
                        data.isEmpty() ? "" : Text.cut(data.toString(), 160)))
                .stripTrailing();
    }

    /** Returns an event's payload, whose fields depend on its type. */
    public static JsonNode dataOf(EventView event) {
        return JsonMapper.shared().valueToTree(event.data());
    }

    /** Describes a field's old and new value, or an item that a list gained, lost or changed. */
    public static String change(Changes.FieldChange change) {
        String field = change.field();
        JsonNode from = requireNonNullElse(change.from(), MissingNode.getInstance());
        JsonNode to = requireNonNullElse(change.to(), MissingNode.getInstance());
        boolean item = from.has("createdAt") || to.has("createdAt");
        return PlainText.oneLine(field + ": "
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
