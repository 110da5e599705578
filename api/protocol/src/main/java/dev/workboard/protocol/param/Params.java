package dev.workboard.protocol.param;

import dev.workboard.domain.Json;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The kinds of parameter that the protocol has. */
public final class Params {
    /** The length limit for text on which the protocol sets none. */
    public static final int LONG_TEXT = 8192;

    private static final long MAX_SAFE_INTEGER = (1L << 53) - 1;

    private Params() {}

    /** Trimmed text. Blank text, and anything that is not text, counts as not given. */
    public static Param<String> text(String name, int limit, String description) {
        return new Param<>(
                name,
                Schema.text(limit).describedAs(description),
                (value, path) -> value.isString() ? trimmed(value.asString(), limit, path) : null);
    }

    /** Text exactly as given. */
    public static Param<String> verbatim(String name, String description) {
        return new Param<>(
                name,
                Schema.of("string").describedAs(description),
                (value, path) -> value.isString() ? value.asString() : null);
    }

    /** The name of one of an enum's constants, in lower case. Any other word is refused. */
    public static <E extends Enum<E>> Param<E> choice(String name, Class<E> type, String description) {
        Param<String> word = text(name, LONG_TEXT, description);
        return new Param<>(name, Schema.oneOf(words(type)).describedAs(description), (value, path) -> {
            String given = word.reader().read(value, path);
            return given == null ? null : constant(type, given, path);
        });
    }

    /** The name of one of an enum's constants, in lower case. Any other word counts as not given. */
    public static <E extends Enum<E>> Param<E> choiceOrDefault(String name, Class<E> type, String description) {
        return new Param<>(
                name,
                Schema.oneOf(words(type)).describedAs(description),
                (value, path) -> value.isString()
                        ? find(type, Text.trimToNull(value.asString())).orElse(null)
                        : null);
    }

    /** A list of an enum's words, in any form that {@link #texts} takes. */
    public static <E extends Enum<E>> Param<List<E>> choices(String name, Class<E> type, String description) {
        Param<List<String>> words = texts(name, Integer.MAX_VALUE, LONG_TEXT, description);
        return new Param<>(name, Schema.listOf(Schema.oneOf(words(type))).describedAs(description), (value, path) -> {
            List<String> given = words.reader().read(value, path);
            return given == null
                    ? null
                    : given.stream()
                            .map(word -> constant(type, word, "Each of " + path))
                            .toList();
        });
    }

    public static Param<Boolean> flag(String name, String description) {
        return new Param<>(name, Schema.of("boolean").describedAs(description), (value, path) -> {
            if (!value.isBoolean() && !isBlank(value)) {
                throw Refusal.invalid(path + " must be true or false.");
            }
            return value.isBoolean() ? value.asBoolean() : null;
        });
    }

    public static Param<Double> number(String name, String description) {
        return new Param<>(name, Schema.of("number").describedAs(description), (value, path) -> {
            if (isBlank(value)) {
                return null;
            }
            if (!value.isNumber() || !Double.isFinite(value.numberValue().doubleValue())) {
                throw Refusal.invalid(path + " must be a finite number.");
            }
            return value.numberValue().doubleValue();
        });
    }

    /** A number, rounded down and kept within bounds. */
    public static Param<Long> whole(String name, long least, long most, String description) {
        Param<Long> whole =
                number(name, description).map(value -> Math.max(least, Math.min(most, (long) Math.floor(value))));
        return new Param<>(name, Schema.of("integer").describedAs(description), whole.reader());
    }

    public static Param<Long> whole(String name, long least, String description) {
        return whole(name, least, MAX_SAFE_INTEGER, description);
    }

    /** A limit, which is refused rather than quietly changed if it is out of range. */
    public static Param<Integer> limit(String name, int least, String description) {
        return whole(name, Long.MIN_VALUE, Integer.MAX_VALUE, description).map(value -> {
            if (value < least) {
                throw Refusal.invalid(name + " must be at least " + least + ".");
            }
            return value.intValue();
        });
    }

    /** Epoch milliseconds. Zero and below count as not given. */
    public static Param<Long> time(String name, String description) {
        return whole(name, 0, description).map(time -> time == 0 ? null : time);
    }

    /** An array of text, which may be written into a string, or one text with commas. Items are trimmed; blanks and repeats are dropped. */
    public static Param<List<String>> texts(String name, int most, int limit, String description) {
        return texts(name, most, limit, description, false);
    }

    /** A list as {@link #texts} reads it, but items that are not text are skipped, not refused. */
    public static Param<List<String>> looseTexts(String name, int most, int limit, String description) {
        return texts(name, most, limit, description, true);
    }

    private static Param<List<String>> texts(String name, int most, int limit, String description, boolean loose) {
        return new Param<>(name, Schema.listOf(Schema.text(limit)).describedAs(description), (sent, path) -> {
            if (isBlank(sent)) {
                return null;
            }
            JsonNode value = TypeCoercion.list(sent, path);
            if (!value.isString()
                    && !(value.isArray() && (loose || value.valueStream().allMatch(JsonNode::isString)))) {
                throw Refusal.invalid(path + " must be a list of text.");
            }
            Stream<String> given = value.isString()
                    ? Arrays.stream(value.asString().split(","))
                    : value.valueStream().filter(JsonNode::isString).map(JsonNode::asString);
            List<String> items = given.map(item -> trimmed(item, limit, "An item of " + path))
                    .filter(Objects::nonNull)
                    .distinct()
                    .toList();
            if (items.size() > most) {
                throw new Refusal(
                        Refusal.Reason.PARAMETER_TOO_LONG,
                        path + " has " + items.size() + " items, and the limit is " + most + ".");
            }
            return items;
        });
    }

    public static Param<List<Integer>> wholes(String name, String description) {
        return new Param<>(name, Schema.listOf(Schema.of("integer")).describedAs(description), (value, path) -> {
            if (!value.isArray() || !value.valueStream().allMatch(JsonNode::isInt)) {
                throw Refusal.invalid(path + " must be a list of whole numbers.");
            }
            return value.valueStream().map(JsonNode::asInt).toList();
        });
    }

    public static Param<Args> object(String name, Signature fields, String description) {
        return new Param<>(
                name,
                fields.schema().describedAs(description),
                (value, path) -> isBlank(value) ? null : nested(value, fields, path));
    }

    /** An object as {@link #object} reads it, but a value that is not an object counts as not given. */
    public static Param<Args> looseObject(String name, Signature fields, String description) {
        return new Param<>(
                name,
                fields.schema().describedAs(description),
                (value, path) -> value.isObject() ? nested(value, fields, path) : null);
    }

    public static Param<List<Args>> objects(String name, Signature fields, String description) {
        return new Param<>(name, Schema.listOf(fields.schema()).describedAs(description), (value, path) -> {
            if (!value.isArray()) {
                throw Refusal.invalid(path + " must be a list of objects.");
            }
            return IntStream.range(0, value.size())
                    .mapToObj(i -> nested(value.get(i), fields, path + "[" + i + "]"))
                    .toList();
        });
    }

    /**
     * The parameter {@code sinceRevision}. A malformed revision counts as not given, so the caller gets the full
     * answer.
     */
    public static <T> Param<T> revision(Class<T> type) {
        return new Param<>(
                "sinceRevision",
                Signature.NONE.schema().describedAs("The revision of an earlier answer to the same query."),
                (value, path) -> {
                    try {
                        return value.path("revision").isIntegralNumber() ? Json.MAPPER.treeToValue(value, type) : null;
                    } catch (JacksonException malformed) {
                        return null;
                    }
                });
    }

    /** Restricts a list parameter to JSON arrays, so that one text with commas is refused. */
    public static <T> Param<T> arrayOnly(Param<T> list) {
        return new Param<>(list.name(), list.schema(), (value, path) -> {
            if (!value.isArray()) {
                throw Refusal.invalid(path + " must be an array.");
            }
            return list.reader().read(value, path);
        });
    }

    public static boolean isBlank(JsonNode value) {
        return value.isNull() || (value.isString() && Text.trimToNull(value.asString()) == null);
    }

    private static Args nested(JsonNode value, Signature fields, String path) {
        if (!value.isObject()) {
            throw Refusal.invalid(path + " must be an object.");
        }
        return new Args(value, fields, path + ".");
    }

    private static @Nullable String trimmed(String text, int limit, String path) {
        String trimmed = Text.trimToNull(text);
        if (trimmed != null && trimmed.length() > limit) {
            throw new Refusal(
                    Refusal.Reason.PARAMETER_TOO_LONG,
                    path + " is " + trimmed.length() + " characters long, and the limit is " + limit + ".");
        }
        return trimmed;
    }

    private static <E extends Enum<E>> E constant(Class<E> type, String word, String path) {
        return find(type, word)
                .orElseThrow(() -> Refusal.invalid(path + " must be one of " + String.join(", ", words(type))
                        + "; not \"" + Text.cut(word, 60) + "\"."));
    }

    private static <E extends Enum<E>> Optional<E> find(Class<E> type, @Nullable String word) {
        return Arrays.stream(type.getEnumConstants())
                .filter(constant -> Text.word(constant).equals(word))
                .findFirst();
    }

    private static List<String> words(Class<? extends Enum<?>> type) {
        return Arrays.stream(type.getEnumConstants()).map(Text::word).toList();
    }
}
