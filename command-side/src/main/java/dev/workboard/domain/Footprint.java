package dev.workboard.domain;

import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Estimates how many bytes of heap a value holds, so that caches, batches and pages can be bounded in bytes. It errs on
 * the high side: every character counts as two bytes, and a shared part counts each time that it occurs.
 */
public final class Footprint {
    /** A value that is not a record, and so must name its parts itself. */
    public interface Composite {
        Collection<? extends @Nullable Object> parts();
    }

    private static final int REFERENCE = 4;
    private static final int OBJECT = 24;
    private static final int MAP_ENTRY = 48;

    /** What a record costs by itself, and the accessors of the components that lie outside it. */
    private record Layout(long bytes, List<Method> references) {}

    private static final ClassValue<Layout> LAYOUTS = new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
            long bytes = OBJECT;
            List<Method> references = new ArrayList<>();
            for (RecordComponent component : type.getRecordComponents()) {
                bytes += component.getType().isPrimitive() ? Long.BYTES : REFERENCE;
                if (!component.getType().isPrimitive() && !component.getType().isEnum()) {
                    Method accessor = component.getAccessor();
                    accessor.setAccessible(true);
                    references.add(accessor);
                }
            }
            return new Layout(bytes, references);
        }
    };

    private Footprint() {}

    /** One of this many equal parts of the largest heap that the process may have. */
    public static long heapShare(int parts) {
        return Runtime.getRuntime().maxMemory() / parts;
    }

    /** The estimate as the weight of a cache's entry. */
    public static int weight(long bytes) {
        return (int) Math.min(Integer.MAX_VALUE, bytes + 256);
    }

    public static long of(@Nullable Object value) {
        if (value == null || value instanceof Enum) {
            return 0;
        } else if (value instanceof String text) {
            return 2L * (OBJECT + text.length());
        } else if (value instanceof Record record) {
            return ofRecord(record);
        } else if (value instanceof Collection<?> items) {
            return ofEach(items);
        } else if (value instanceof Composite composite) {
            return ofEach(composite.parts());
        } else if (value instanceof Map<?, ?> map) {
            return ofEach(map.entrySet());
        } else if (value instanceof Map.Entry<?, ?> entry) {
            return MAP_ENTRY + of(entry.getKey()) + of(entry.getValue());
        } else if (value instanceof JsonNode node) {
            return OBJECT
                    + (node.isObject() ? ofEach(node.properties()) : ofEach(node.values()))
                    + of(node.stringValue(null));
        } else if (value instanceof ByteBuffer buffer) {
            return OBJECT + (long) buffer.remaining();
        }
        return OBJECT + (value instanceof byte[] bytes ? (long) bytes.length : 0);
    }

    private static long ofEach(Collection<? extends @Nullable Object> items) {
        long bytes = OBJECT;
        for (Object item : items) {
            bytes += REFERENCE + of(item);
        }
        return bytes;
    }

    private static long ofRecord(Record record) {
        Layout layout = LAYOUTS.get(record.getClass());
        long bytes = layout.bytes;
        try {
            for (Method accessor : layout.references) {
                bytes += of(accessor.invoke(record));
            }
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("a component of " + record.getClass() + " cannot be read", e);
        }
        return bytes;
    }
}
