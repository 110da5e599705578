package dev.workboard.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.Json;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.SerializationFeature;

/** An answer that is already serialised. The bytes are shared between callers, so nobody may change them. */
public record PreparedJson(ByteBuffer content) {
    private static final byte[] COMMA = {','};

    public record Unchanged(boolean unchanged, Object revision) {}

    public static PreparedJson of(Object answer) {
        return new PreparedJson(ByteBuffer.wrap(Json.MAPPER.writeValueAsBytes(answer)));
    }

    public static PreparedJson unchanged(Object revision) {
        return of(new Unchanged(true, revision));
    }

    /** An object with a list, whose items are serialised one at a time, and then the fields of {@code rest}. */
    public static <T> PreparedJson listing(
            String field, List<T> items, Function<T, byte[]> json, Supplier<Object> rest) {
        return listing(field, add -> items.forEach(item -> add.accept(json.apply(item))), rest);
    }

    /** The same for items that the caller gives one after another. */
    public static PreparedJson listing(String field, Consumer<Consumer<byte[]>> items, Supplier<Object> rest) {
        return spooled(list -> {
            list.add(("{\"" + field + "\":[").getBytes(UTF_8));
            AtomicBoolean begun = new AtomicBoolean();
            items.accept(item -> {
                if (begun.getAndSet(true)) {
                    list.add(COMMA);
                }
                list.add(item);
            });
            byte[] tail = Json.MAPPER.writeValueAsBytes(rest.get());
            tail[0] = ','; // in place of its opening brace, which makes one object of the two
            list.add(new byte[] {']'});
            list.add(tail);
        });
    }

    /** An object of any size, whose properties the caller writes one after another. */
    public static PreparedJson object(Consumer<JsonGenerator> properties) {
        return spooled(spool -> {
            try (JsonGenerator json = Json.MAPPER
                    .writer()
                    .without(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
                    .createGenerator(spool)) {
                json.writeStartObject();
                properties.accept(json);
                json.writeEndObject();
            }
        });
    }

    /** An object whose only property is a text of any size, which the caller writes piece by piece. */
    public static PreparedJson text(String field, Consumer<Writer> text) {
        return spooled(spool -> {
            spool.add(("{\"" + field + "\":\"").getBytes(UTF_8));
            text.accept(new Writer() {
                @Override
                public void write(char[] chars, int offset, int length) {
                    write(new String(chars, offset, length), 0, length);
                }

                @Override
                public void write(String piece, int offset, int length) {
                    byte[] quoted = Json.MAPPER.writeValueAsBytes(piece.substring(offset, offset + length));
                    spool.write(quoted, 1, quoted.length - 2);
                }

                @Override
                public void flush() {}

                @Override
                public void close() {}
            });
            spool.add("\"}".getBytes(UTF_8));
        });
    }

    private static PreparedJson spooled(Consumer<JsonSpool> writer) {
        return new PreparedJson(JsonSpool.gather(JsonSpool.HEAP_BYTES, writer));
    }

    /** With a position of the caller's own. */
    @Override
    public ByteBuffer content() {
        return content.duplicate();
    }

    public int size() {
        return content.remaining();
    }

    /** A large answer is copied into the heap for this. */
    @SuppressWarnings("ByteBufferBackingArray") // one in the heap is always a whole array
    public byte[] bytes() {
        return content.hasArray()
                ? content.array()
                : ByteBuffer.allocate(size()).put(content()).array();
    }
}
