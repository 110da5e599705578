package dev.workboard.protocol.param;

import dev.workboard.domain.Json;
import dev.workboard.domain.Refusal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.LongNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.StringNode;

/** Reads a value that came as the wrong JSON type for what it plainly is. Anything doubtful is returned as it came. */
final class TypeCoercion {
    /** Also takes the single quotes and trailing commas of Python and JavaScript. */
    private static final JsonMapper LENIENT = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(Json.MAX_DEPTH / 2)
                            .build())
                    .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_TRAILING_COMMA)
                    .build())
            .build();

    /** As milliseconds this is a day in 1973, and as seconds one in the year 5138. */
    private static final long EARLIEST_MILLISECONDS = 100_000_000_000L;

    private TypeCoercion() {}

    static JsonNode as(Schema schema, JsonNode value, String path) {
        if (schema.type().equals("string")) {
            return text(schema, value);
        }
        if (!value.isString() || schema.type().equals(Schema.ANY)) {
            return schema.type().equals("array") && !value.isArray()
                    ? LENIENT.createArrayNode().add(value)
                    : value;
        }
        String text = value.asString().strip();
        if (text.equals("null")) {
            return NullNode.getInstance();
        }
        return switch (schema.type()) {
            case "array" ->
                parsed(text)
                        .filter(JsonNode::isObject)
                        .map(item -> as(schema, item, path))
                        .orElseGet(() -> list(value, path));
            case "object" -> parsed(text).filter(JsonNode::isObject).orElse(value);
            case "boolean" ->
                parsed(text.toLowerCase(Locale.ROOT))
                        .filter(JsonNode::isBoolean)
                        .orElse(value);
            default -> parsed(text).filter(JsonNode::isNumber).orElse(value);
        };
    }

    private static JsonNode text(Schema schema, JsonNode value) {
        if (value.isNumber() || value.isBoolean()) {
            return StringNode.valueOf(value.asString());
        }
        return schema.choices() == null || !value.isString()
                ? value
                : schema.choices().stream()
                        .filter(value.asString().strip()::equalsIgnoreCase)
                        .findFirst()
                        .<JsonNode>map(StringNode::valueOf)
                        .orElse(value);
    }

    /** Unpacks a list that was written into a string. Text such as {@code [bug], [ui]} is no such list, and stays text. */
    static JsonNode list(JsonNode value, String path) {
        String text = value.stringValue("").strip();
        if (!text.startsWith("[")) {
            return value;
        }
        return parsed(text).orElseGet(() -> {
            if (text.matches("(?s)\\[\\s*[\"'{].*")) {
                throw Refusal.invalid(
                        path, path + " is text that starts like a JSON list, but is not one. Give a list.");
            }
            boolean unquotedItems = text.contains(",") && text.matches("\\[[^\\[\\]]*]");
            return unquotedItems ? StringNode.valueOf(text.substring(1, text.length() - 1)) : value;
        });
    }

    /** Turns epoch seconds or ISO 8601 text into epoch milliseconds. A time without an offset is in UTC. */
    static JsonNode time(JsonNode value, String path) {
        if (!value.isString()) {
            double number = value.isNumber() ? value.numberValue().doubleValue() : 0;
            return number > 0 && number < EARLIEST_MILLISECONDS ? LongNode.valueOf((long) (number * 1000)) : value;
        }
        String text = value.asString().strip().replace(' ', 'T');
        try {
            OffsetDateTime time = !text.contains("T")
                    ? LocalDate.parse(text).atStartOfDay().atOffset(ZoneOffset.UTC)
                    : text.matches(".*T.*[Zz+-].*")
                            ? OffsetDateTime.parse(text)
                            : LocalDateTime.parse(text).atOffset(ZoneOffset.UTC);
            return LongNode.valueOf(time.toInstant().toEpochMilli());
        } catch (DateTimeParseException | ArithmeticException e) {
            throw Refusal.invalid(path, path + " must be epoch milliseconds, or a time such as 2030-01-31T09:00:00Z.");
        }
    }

    private static Optional<JsonNode> parsed(String text) {
        try {
            return Optional.of(LENIENT.readTree(text));
        } catch (JacksonException notJson) {
            return Optional.empty();
        }
    }
}
