package dev.workboard.node.wire;

import dev.workboard.domain.Footprint;
import dev.workboard.query.JsonSpool;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Counts the heap that all answers hold on their way to clients. While it is above a limit, further answers wait in
 * temporary files, so that many slow readers cost disk space and not memory.
 */
public final class UnsentAnswers {
    private static final long LIMIT = Footprint.heapShare(16);

    /** An answer up to this size is not worth a file. */
    private static final int SMALL = 16 << 10;

    private static final AtomicLong BYTES = new AtomicLong();

    private UnsentAnswers() {}

    /** Counts the bytes as unsent, and returns the action to run once when they have left or been dropped. */
    public static Runnable hold(ByteBuffer bytes) {
        long held = bytes.isDirect() ? 0 : bytes.remaining();
        BYTES.addAndGet(held);
        return () -> BYTES.addAndGet(-held);
    }

    /** The size of the largest answer that may now lie in the heap. */
    static int room() {
        return BYTES.get() > LIMIT ? SMALL : JsonSpool.HEAP_BYTES;
    }
}
