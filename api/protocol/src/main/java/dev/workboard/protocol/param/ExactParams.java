package dev.workboard.protocol.param;

import static java.util.stream.Collectors.joining;

import dev.workboard.domain.Json;
import dev.workboard.domain.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Kinds of parameter that take a value exactly as given or refuse it, where those of {@link Params} would tidy it. */
public final class ExactParams {
    private ExactParams() {}

    /** Text that must match a regular expression. {@code form} says that expression in words, for the refusal. */
    public static Param<String> matching(String name, String regex, String form, String description) {
        Pattern pattern = Pattern.compile(regex);
        return new Param<>(name, Schema.of("string").describedAs(description), (value, path) -> {
            if (!value.isString() || !pattern.matcher(value.asString()).matches()) {
                throw Refusal.invalid(path + " must be " + form + ".");
            }
            return value.asString();
        });
    }

    public static Param<String> oneOf(String name, List<String> words, String description) {
        return new Param<>(
                name,
                Schema.oneOf(words).describedAs(description),
                matching(
                                name,
                                words.stream().map(Pattern::quote).collect(joining("|")),
                                "one of " + String.join(", ", words),
                                "")
                        .reader());
    }

    public static Param<Integer> integer(String name, int least, String description) {
        return new Param<>(name, Schema.of("integer").describedAs(description), (value, path) -> {
            if (!value.isNumber()
                    || value.numberValue().doubleValue() % 1 != 0
                    || value.numberValue().doubleValue() < least) {
                throw Refusal.invalid(path + " must be a whole number"
                        + (least == Integer.MIN_VALUE ? "." : ", from " + least + "."));
            }
            return (int) value.numberValue().doubleValue();
        });
    }

    public static <T> Param<List<T>> listOf(String name, Param<T> item, int most) {
        return new Param<>(name, Schema.listOf(item.schema()), (value, path) -> {
            if (!value.isArray() || value.size() > most) {
                throw new Refusal(
                        value.isArray() ? Refusal.Reason.PARAMETER_TOO_LONG : Refusal.Reason.INVALID_PARAMETER,
                        path + " must be a list of at most " + most + " items.");
            }
            return value.valueStream()
                    .map(each -> Optional.ofNullable(item.reader().read(each, "Each of " + path))
                            .orElseThrow(() -> Refusal.invalid("Each of " + path + " must be a JSON "
                                    + item.schema().type() + ".")))
                    .toList();
        });
    }

    /** Any JSON value up to a size in bytes. It is passed on without being interpreted. */
    public static Param<JsonNode> json(String name, int mostBytes, String description) {
        return new Param<>(name, Schema.of(Schema.ANY).describedAs(description), (value, path) -> {
            if (Json.MAPPER.writeValueAsBytes(value).length > mostBytes) {
                throw new Refusal(
                        Refusal.Reason.PARAMETER_TOO_LONG,
                        path + " is longer than the limit of " + mostBytes + " bytes of JSON.");
            }
            return value;
        });
    }

    public static Param<JsonNode> jsonObject(String name, int mostBytes, String description) {
        return new Param<>(name, Schema.of("object").describedAs(description), (value, path) -> {
            if (!value.isObject()) {
                throw Refusal.invalid(path + " must be an object.");
            }
            return json(name, mostBytes, description).reader().read(value, path);
        });
    }
}
