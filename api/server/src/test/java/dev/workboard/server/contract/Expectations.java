package dev.workboard.server.contract;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * Compares answers with a scenario's expectations. {@code <id:N>} is the same UUID wherever N recurs, {@code <time>} a
 * time near now, {@code <text>} any prose, {@code <chars:N>} text of that length, and {@code <any>} anything but null.
 * An object may hold new fields, but none that some expectation has under the same parent and this one lacks.
 */
final class Expectations {
    private static final Pattern ID = Pattern.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");
    private static final Pattern ID_NAME = Pattern.compile("<id:\\d+>");

    private final Map<String, String> namesOfIds = new HashMap<>();
    private final Set<String> knownFields;
    private final String run;

    Expectations(Set<String> knownFields, String run) {
        this.knownFields = knownFields;
        this.run = run;
    }

    static void collectFields(JsonNode expected, String parent, Set<String> fields) {
        if (expected.isArray()) {
            expected.forEach(item -> collectFields(item, parent, fields));
        }
        expected.properties().forEach(field -> {
            fields.add(parent + "." + field.getKey());
            collectFields(field.getValue(), field.getKey(), fields);
        });
    }

    void check(JsonNode expected, JsonNode actual, String parent, String where) {
        if (expected.isArray()) {
            assertThat(actual.isArray() && actual.size() == expected.size())
                    .as("%s: %s for %s", where, actual, expected)
                    .isTrue();
            for (int i = 0; i < expected.size(); i++) {
                check(expected.get(i), actual.get(i), parent, where + "[" + i + "]");
            }
        } else if (expected.isObject()) {
            assertThat(actual.isObject())
                    .as("%s: %s is an object", where, actual)
                    .isTrue();
            assertThat(actual.propertyNames())
                    .as(where)
                    .noneMatch(name -> !expected.has(name) && knownFields.contains(parent + "." + name));
            expected.properties()
                    .forEach(field -> check(
                            field.getValue(),
                            actual.path(field.getKey()),
                            field.getKey(),
                            where + "." + field.getKey()));
        } else {
            assertThat(leafMatches(expected, actual))
                    .as("%s: %s for %s", where, actual, expected)
                    .isTrue();
        }
    }

    private boolean leafMatches(JsonNode expected, JsonNode actual) {
        String pattern = expected.stringValue(null);
        if ("<any>".equals(pattern)) {
            return !actual.isNull() && !actual.isMissingNode();
        }
        if ("<time>".equals(pattern)) {
            return actual.isIntegralNumber() && Math.abs(actual.asLong() - System.currentTimeMillis()) < 1e10;
        }
        if (pattern == null || !actual.isString()) {
            return (expected.isNumber() && actual.isNumber())
                    ? expected.asDouble() == actual.asDouble()
                    : expected.equals(actual);
        }
        String text = actual.asString();
        return pattern.equals("<text>")
                ? !text.isBlank()
                : pattern.equals(
                        pattern.startsWith("<chars:") ? "<chars:" + text.length() + ">" : masked(text, pattern));
    }

    private String masked(String text, String pattern) {
        Matcher names = ID_NAME.matcher(pattern);
        return ID.matcher(text.replace(run, "<run>")).replaceAll(id -> {
            if (names.find() && !namesOfIds.containsValue(names.group())) {
                namesOfIds.putIfAbsent(id.group(), names.group());
            }
            return namesOfIds.getOrDefault(id.group(), id.group());
        });
    }
}
