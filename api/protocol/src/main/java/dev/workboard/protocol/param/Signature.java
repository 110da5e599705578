package dev.workboard.protocol.param;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The parameters that an operation, or an object among its arguments, needs and takes. */
public record Signature(List<Param<?>> required, List<Param<?>> optional) {
    public static final Signature NONE = new Signature(List.of(), List.of());

    public static Signature needing(Param<?>... params) {
        return new Signature(List.of(params), List.of());
    }

    public static Signature taking(Param<?>... params) {
        return NONE.and(params);
    }

    public Signature needingToo(Param<?>... params) {
        return new Signature(
                Stream.concat(required.stream(), Arrays.stream(params)).toList(), optional);
    }

    /** Adds optional parameters, apart from those that it already has. */
    public Signature and(Param<?>... params) {
        return and(List.of(params));
    }

    public Signature and(List<Param<?>> params) {
        return new Signature(
                required,
                Stream.concat(optional.stream(), params.stream().filter(param -> !has(param.name())))
                        .toList());
    }

    public List<Param<?>> all() {
        return Stream.concat(required.stream(), optional.stream()).toList();
    }

    public boolean has(String name) {
        return isAmong(required, name) || isAmong(optional, name);
    }

    private static boolean isAmong(List<Param<?>> params, String name) {
        for (Param<?> param : params) {
            if (param.name().equals(name)) {
                return true;
            }
        }
        return false;
    }

    public Schema schema() {
        Map<String, Schema> properties = new LinkedHashMap<>();
        all().forEach(param -> properties.put(param.name(), param.schema()));
        return new Schema(
                "object",
                null,
                null,
                null,
                null,
                properties,
                required.isEmpty() ? null : required.stream().map(Param::name).toList());
    }
}
