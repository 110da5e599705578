package dev.workboard.protocol.card;

import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.protocol.param.Args;
import dev.workboard.protocol.param.Param;
import java.util.List;

/**
 * A parameter that sets a card's field.
 *
 * @param clearable whether null or a blank clears the field; otherwise they change nothing
 */
record FieldParam<T>(Field<T> field, Param<T> param, boolean clearable) {

    /** Returns a parameter whose field keeps its value when it is given as null or blank. */
    static <T> FieldParam<T> kept(Field<T> field, Param<T> param) {
        return new FieldParam<>(field, param, false);
    }

    static <T> FieldParam<T> clearable(Field<T> field, Param<T> param) {
        return new FieldParam<>(field, param, true);
    }

    static List<Param<?>> params(List<FieldParam<?>> all) {
        return all.stream().<Param<?>>map(FieldParam::param).toList();
    }

    /** Returns {@code fields} with the changes that the arguments make to them. */
    static Fields read(List<FieldParam<?>> all, Args args, Fields fields) {
        Fields result = fields;
        for (FieldParam<?> each : all) {
            result = each.read(args, result);
        }
        return result;
    }

    private Fields read(Args args, Fields fields) {
        T value = args.get(param);
        if (value instanceof List<?> list && list.isEmpty()) {
            return fields.with(field, null);
        }
        boolean noneOfItsKind = args.clears(param)
                || (args.has(param)
                        && !(param.schema().type().equals("string")
                                && param.schema().choices() == null));
        return value != null || (clearable && noneOfItsKind) ? fields.with(field, value) : fields;
    }
}
