package dev.workboard.query;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A WHERE clause made of those conditions whose values are given. Values only ever travel as parameters. */
public final class Where {
    private final StringJoiner conditions = new StringJoiner(" AND ", " WHERE ", " ").setEmptyValue(" ");
    private final List<Object> arguments = new ArrayList<>();

    /** Adds the condition unless its value is absent. Ids count as their text, and enums as their ordinal. */
    public Where and(String condition, @Nullable Object value) {
        return value == null ? this : andAll(condition, List.of(value));
    }

    public Where andAll(String condition, List<?> values) {
        conditions.add(condition);
        for (Object value : values) {
            arguments.add(
                    value instanceof Enum<?> constant
                            ? Integer.valueOf(constant.ordinal())
                            : value instanceof Number ? value : value.toString());
        }
        return this;
    }

    /** The arguments of the conditions, and then these. */
    public Object[] arguments(Object... following) {
        return Stream.concat(arguments.stream(), Arrays.stream(following)).toArray();
    }

    @Override
    public String toString() {
        return conditions.toString();
    }
}
