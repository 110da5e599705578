package dev.workboard.domain.card;

import dev.workboard.domain.Footprint;
import dev.workboard.domain.Json;
import dev.workboard.domain.Values;
import java.util.Arrays;
import java.util.Collection;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.annotation.JsonSerialize;

/**
 * Values for some of a card's {@link Field}s. Used as a patch it can also name a field to clear, which JSON shows as
 * {@code null}.
 */
@JsonSerialize(using = Fields.ToJson.class)
@JsonDeserialize(using = Fields.FromJson.class)
public final class Fields implements Footprint.Composite {
    public static final Fields NONE = new Fields(new Object[Field.all().size()]);

    private static final Object CLEARED = new Object();

    private final @Nullable Object[] values;

    private Fields(@Nullable Object[] values) {
        this.values = values;
    }

    public <T> @Nullable T get(Field<T> field) {
        Object value = values[field.index()];
        return value == null || value == CLEARED ? null : field.cast(value);
    }

    /** Whether this patch sets or clears the field. */
    public boolean mentions(Field<?> field) {
        return values[field.index()] != null;
    }

    /** Sets the field; null clears it. */
    public <T> Fields with(Field<T> field, @Nullable T value) {
        return put(field, value == null ? CLEARED : value);
    }

    /** Sets the field if there is a value, and the field has none yet. */
    public <T> Fields withDefault(Field<T> field, @Nullable T value) {
        return value == null || get(field) != null ? this : put(field, value);
    }

    /** Returns a patch that neither sets nor clears the field. */
    public Fields without(Field<?> field) {
        return mentions(field) ? put(field, null) : this;
    }

    private Fields put(Field<?> field, @Nullable Object value) {
        @Nullable Object[] copy = values.clone();
        copy[field.index()] = value;
        return new Fields(copy);
    }

    /** Returns these values as the patch leaves them. */
    public Fields apply(Fields patch) {
        @Nullable Object[] merged = values.clone();
        for (int i = 0; i < merged.length; i++) {
            Object value = Values.or(patch.values[i], merged[i]);
            merged[i] = value == CLEARED ? null : value;
        }
        return new Fields(merged);
    }

    /** One patch that does what this one and then the other do. */
    public Fields followedBy(Fields later) {
        @Nullable Object[] merged = values.clone();
        Arrays.setAll(merged, i -> Values.or(later.values[i], values[i]));
        return new Fields(merged);
    }

    /** The part of the patch that would make a difference to these values. */
    public Fields changedBy(Fields patch) {
        @Nullable Object[] changes = patch.values.clone();
        for (Field<?> field : Field.all()) {
            if (Objects.equals(get(field), patch.get(field))) {
                changes[field.index()] = null;
            }
        }
        return new Fields(changes);
    }

    @Override
    public Collection<? extends @Nullable Object> parts() {
        return Arrays.asList(values);
    }

    public boolean isEmpty() {
        return equals(NONE);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Fields fields && Arrays.equals(values, fields.values);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(values);
    }

    @Override
    public String toString() {
        return Json.MAPPER.writeValueAsString(this);
    }

    static final class ToJson extends ValueSerializer<Fields> {
        @Override
        public void serialize(Fields fields, JsonGenerator json, SerializationContext context) {
            json.writeStartObject();
            for (Field<?> field : Field.all()) {
                if (fields.mentions(field)) {
                    context.defaultSerializeProperty(field.name(), fields.get(field), json);
                }
            }
            json.writeEndObject();
        }
    }

    static final class FromJson extends ValueDeserializer<Fields> {
        @Override
        public Fields deserialize(JsonParser json, DeserializationContext context) {
            @Nullable Object[] values = NONE.values.clone();
            for (String name = json.nextName(); name != null; name = json.nextName()) {
                Field<?> field = Field.named(name);
                values[field.index()] =
                        json.nextToken() == JsonToken.VALUE_NULL ? CLEARED : context.readValue(json, field.type());
            }
            return new Fields(values);
        }
    }
}
