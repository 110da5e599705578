package dev.workboard.log;

import dev.workboard.domain.BlobHash;
import dev.workboard.domain.FreeText;
import dev.workboard.domain.Json;
import dev.workboard.domain.Retained;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import java.lang.annotation.Annotation;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JavaType;

/**
 * A property of a JSON object in a payload, as its record declares it.
 *
 * @param type the class of its value or, if it is a list, of the list's items
 * @param mark the annotation that says what a redaction does to it, if it has one
 */
record PayloadProperty(String name, Class<?> type, @Nullable Class<? extends Annotation> mark) {
    private static final List<Class<? extends Annotation>> MARKS =
            List.of(FreeText.class, Retained.class, BlobHash.class);

    /** The properties of a record or of a card's {@link Fields}. Any other class has none. */
    static List<PayloadProperty> of(Class<?> owner) {
        if (owner == Fields.class) {
            return Field.all().stream()
                    .map(field -> new PayloadProperty(field.name(), itemClass(field.type()), field.mark()))
                    .toList();
        }
        return owner.isRecord()
                ? Arrays.stream(owner.getRecordComponents())
                        .map(PayloadProperty::of)
                        .toList()
                : List.of();
    }

    private static PayloadProperty of(RecordComponent component) {
        return new PayloadProperty(
                component.getName(),
                itemClass(Json.MAPPER.constructType(component.getGenericType())),
                MARKS.stream()
                        .filter(component::isAnnotationPresent)
                        .findFirst()
                        .orElse(null));
    }

    private static Class<?> itemClass(JavaType type) {
        return type.isCollectionLikeType() ? itemClass(type.getContentType()) : type.getRawClass();
    }
}
