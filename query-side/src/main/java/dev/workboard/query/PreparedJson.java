package dev.workboard.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.Json;
import java.nio.ByteBuffer;
import java.util.List;

/** An answer that is already serialised. The bytes are shared between callers, so nobody may change them. */
@SuppressWarnings("ArrayRecordComponent") // never compared
public record PreparedJson(byte[] bytes) {
    private record Unchanged(boolean unchanged, Object revision) {}

    public static PreparedJson of(Object answer) {
        return new PreparedJson(Json.MAPPER.writeValueAsBytes(answer));
    }

    public static PreparedJson unchanged(Object revision) {
        return of(new Unchanged(true, revision));
    }

    /** An object with a list of items that are serialised already, and then the fields of {@code rest}. */
    public static PreparedJson listing(String field, List<byte[]> items, Object rest) {
        byte[] head = ("{\"" + field + "\":[").getBytes(UTF_8);
        byte[] tail = Json.MAPPER.writeValueAsBytes(rest);
        int commas = Math.max(0, items.size() - 1);
        ByteBuffer list = ByteBuffer.allocate(head.length
                        + items.stream().mapToInt(item -> item.length).sum()
                        + commas
                        + 1
                        + tail.length)
                .put(head);
        for (int i = 0; i < items.size(); i++) {
            (i == 0 ? list : list.put((byte) ',')).put(items.get(i));
        }
        // The rest's opening brace gives way to a comma, which makes one object of the two.
        return new PreparedJson(list.put((byte) ']')
                .put((byte) ',')
                .put(tail, 1, tail.length - 1)
                .array());
    }
}
