package dev.workboard.query;

import dev.workboard.domain.Text;
import dev.workboard.domain.card.Status;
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

    /** Adds the condition unless its value is absent. */
    public Where and(String condition, @Nullable Object value) {
        return value == null ? this : andAll(condition, List.of(value));
    }

    /** Adds the condition that a column has one of these few values, unless there are none. */
    public Where andAmong(String column, List<?> values) {
        return values.isEmpty() ? this : andAll(column + " IN (?" + ", ?".repeat(values.size() - 1) + ")", values);
    }

    public Where andAll(String condition, List<?> values) {
        conditions.add(condition);
        values.forEach(value -> arguments.add(stored(value)));
        return this;
    }

    /** The value as the views hold it: a status as its code, any other constant as its word, and an id as its text. */
    private static Object stored(Object value) {
        if (value instanceof Status status) {
            return status.code();
        }
        if (value instanceof Enum<?> constant) {
            return Text.word(constant);
        }
        return value instanceof Number ? value : value.toString();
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
