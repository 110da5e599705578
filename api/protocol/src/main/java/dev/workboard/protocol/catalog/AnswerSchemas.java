package dev.workboard.protocol.catalog;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.workboard.domain.Json;
import dev.workboard.domain.SecretHash;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.notification.Subscription;
import dev.workboard.query.board.BoardView;
import dev.workboard.query.card.CardView;
import dev.workboard.query.notification.SubscriptionView;
import java.lang.annotation.Annotation;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Derives JSON Schemas from records, as {@link Wire} writes them. No schema forbids further fields, since a later version may add some. */
public final class AnswerSchemas {
    private static final Map<Class<?>, Class<?>> VIEWS = Map.of(
            Card.class, CardView.class, Board.class, BoardView.class, Subscription.class, SubscriptionView.class);
    private static final Map<Class<?>, String> PLAIN = Map.of(
            String.class,
            "string",
            boolean.class,
            "boolean",
            Boolean.class,
            "boolean",
            int.class,
            "integer",
            Integer.class,
            "integer",
            long.class,
            "integer",
            Long.class,
            "integer",
            double.class,
            "number",
            Double.class,
            "number");

    private final Map<String, ObjectNode> named = new TreeMap<>();
    private final Map<Class<?>, String> names = new HashMap<>();

    /** Returns the schemas of the records that were met, by the names under which the others refer to them. */
    public Map<String, ObjectNode> components() {
        return named;
    }

    /** Several possible answers make one object, in which only the fields that all have are required. That is the easiest for a client to use. */
    public ObjectNode of(Answer answer) {
        ObjectNode schema = typed("object");
        answer.records().forEach(record -> addComponents(record, schema, true));
        for (Answer.Field field : answer.fields()) {
            ObjectNode one = of(field.type());
            add(
                    schema,
                    field.name(),
                    switch (field.form()) {
                        case ONE, OPTIONAL -> one;
                        case LIST -> listOf(one);
                        case MAP -> mapOf(one);
                        case MAP_OF_LISTS -> mapOf(listOf(one));
                    },
                    field.form() != Answer.Form.OPTIONAL);
        }
        for (Answer alternative : answer.alternatives()) {
            ObjectNode other = of(alternative);
            other.path("properties").forEachEntry(schema.withObjectProperty("properties")::putIfAbsent);
            schema.withArrayProperty("required")
                    .removeIf(name -> other.path("required").valueStream().noneMatch(name::equals));
        }
        return schema;
    }

    /** Names only the answer's own fields and their kinds, and requires none. That is short, and holds for an answer that was cut to fit. */
    public static ObjectNode outlineOf(Answer answer) {
        ObjectNode outline = typed("object");
        new AnswerSchemas()
                .of(answer)
                .path("properties")
                .forEachEntry((name, field) -> outline.withObjectProperty("properties")
                        .set(name, field.has("$ref") ? typed("object") : ((ObjectNode) field).retain("type")));
        return outline;
    }

    private ObjectNode of(Type type) {
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            ObjectNode last = of(arguments[arguments.length - 1]);
            return generic.getRawType() == Map.class ? mapOf(last) : listOf(last);
        }
        Class<?> written = type instanceof Class<?> plain ? VIEWS.getOrDefault(plain, plain) : Object.class;
        if (PLAIN.containsKey(written)) {
            return typed(PLAIN.get(written));
        }
        if (written.isEnum()) {
            return typed("string").set("enum", Json.MAPPER.valueToTree(written.getEnumConstants()));
        }
        if (!written.isRecord()) {
            return Json.MAPPER.createObjectNode();
        }
        return Arrays.stream(written.getRecordComponents())
                .filter(component -> has(component, JsonValue.class))
                .findFirst()
                .map(value -> of(value.getGenericType()))
                .orElseGet(() -> referenceTo(written));
    }

    private ObjectNode referenceTo(Class<?> record) {
        if (!names.containsKey(record)) {
            String own = record.getSimpleName().replaceFirst("View$", "");
            String name = named.containsKey(own) ? record.getName().replaceAll(".*\\.|\\$", "") : own;
            names.put(record, name);
            named.put(name, typed("object"));
            addComponents(record, requireNonNull(named.get(name)), true);
        }
        return Json.MAPPER.createObjectNode().put("$ref", "#/components/schemas/" + names.get(record));
    }

    private void addComponents(Class<?> record, ObjectNode schema, boolean present) {
        for (RecordComponent component : record.getRecordComponents()) {
            boolean required = present
                    && !component.getAnnotatedType().isAnnotationPresent(Nullable.class)
                    && !has(component, JsonInclude.class)
                    && !record.isAnnotationPresent(JsonInclude.class);
            if (has(component, JsonUnwrapped.class)) {
                addComponents(VIEWS.getOrDefault(component.getType(), component.getType()), schema, required);
            } else if (component.getType() != SecretHash.class) {
                add(schema, component.getName(), of(component), required);
            }
        }
    }

    /** The only format that an answer's field has is that of a list whose sole item is written without it. */
    private ObjectNode of(RecordComponent component) {
        ObjectNode schema = of(has(component, JsonRawValue.class) ? Object.class : component.getGenericType());
        return has(component, JsonFormat.class)
                ? Json.MAPPER
                        .createObjectNode()
                        .set("anyOf", schema.arrayNode().add(schema).add(schema.get("items")))
                : schema;
    }

    private static boolean has(RecordComponent component, Class<? extends Annotation> annotation) {
        return component.getAccessor().isAnnotationPresent(annotation);
    }

    private static void add(ObjectNode schema, String name, ObjectNode field, boolean required) {
        schema.withObjectProperty("properties").set(name, field);
        if (required) {
            schema.withArrayProperty("required").add(name);
        }
    }

    private static ObjectNode typed(String type) {
        return Json.MAPPER.createObjectNode().put("type", type);
    }

    private static ObjectNode listOf(ObjectNode item) {
        return typed("array").set("items", item);
    }

    private static ObjectNode mapOf(ObjectNode value) {
        return typed("object").set("additionalProperties", value);
    }
}
