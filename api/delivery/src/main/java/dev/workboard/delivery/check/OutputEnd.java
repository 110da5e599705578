package dev.workboard.delivery.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Reads a stream of any length on a thread of its own, and keeps its end. */
final class OutputEnd {
    private static final Duration LAST_OUTPUT = Duration.ofSeconds(2);

    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private final int limit;
    private byte[] kept = new byte[0];
    private long total;

    OutputEnd(InputStream stream, int limit) {
        this.limit = limit;
        Thread reader = new Thread(() -> read(stream), "workboard-check-output");
        reader.setDaemon(true);
        reader.start();
    }

    private void read(InputStream stream) {
        byte[] buffer = new byte[limit];
        try (stream) {
            for (int count = stream.read(buffer); count >= 0; count = stream.read(buffer)) {
                add(buffer, count);
            }
            ended.complete(true);
        } catch (IOException closed) {
            ended.complete(false);
        }
    }

    private synchronized void add(byte[] bytes, int count) {
        int staying = Math.min(kept.length, limit - count);
        kept = ByteBuffer.allocate(staying + count)
                .put(kept, kept.length - staying, staying)
                .put(bytes, 0, count)
                .array();
        total += count;
    }

    /** Waits a moment for the stream to end, and returns its last bytes as text that says if it was cut. */
    String last(int bytes) {
        ended.completeOnTimeout(false, LAST_OUTPUT.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        synchronized (this) {
            int length = Math.min(bytes, kept.length);
            return (total > length ? "[the first " + (total - length) + " bytes are not kept]\n" : "")
                    + new String(kept, kept.length - length, length, UTF_8).replace('\0', ' ');
        }
    }
}
