package dev.workboard.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.Json;
import dev.workboard.sql.StorageException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** An answer that is already serialised. The bytes are shared between callers, so nobody may change them. */
public record PreparedJson(ByteBuffer content) {
    private static final byte[] COMMA = {','};

    private record Unchanged(boolean unchanged, Object revision) {}

    public static PreparedJson of(Object answer) {
        return new PreparedJson(ByteBuffer.wrap(Json.MAPPER.writeValueAsBytes(answer)));
    }

    public static PreparedJson unchanged(Object revision) {
        return of(new Unchanged(true, revision));
    }

    /** An object with a list, whose items are serialised one at a time, and then the fields of {@code rest}. */
    public static <T> PreparedJson listing(
            String field, List<T> items, Function<T, byte[]> json, Supplier<Object> rest) {
        try (JsonSpool list = new JsonSpool()) {
            list.add(("{\"" + field + "\":[").getBytes(UTF_8));
            for (int i = 0; i < items.size(); i++) {
                if (i > 0) {
                    list.add(COMMA);
                }
                list.add(json.apply(items.get(i)));
            }
            byte[] tail = Json.MAPPER.writeValueAsBytes(rest.get());
            tail[0] = ','; // in place of its opening brace, which makes one object of the two
            list.add(new byte[] {']'});
            list.add(tail);
            return new PreparedJson(list.finish());
        } catch (IOException e) {
            throw new StorageException("A large answer could not be written to a temporary file: " + e.getMessage(), e);
        }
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
