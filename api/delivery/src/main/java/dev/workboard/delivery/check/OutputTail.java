package dev.workboard.delivery.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.node.config.SecretValues;
import dev.workboard.workers.runtime.MaskingOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** Reads a stream of any length on a thread of its own, and keeps its end. Secrets are masked first, so that no cut leaves a part of one. */
final class OutputTail {
    private static final Duration LAST_OUTPUT = Duration.ofSeconds(2);

    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    private final int limit;
    private byte[] kept = new byte[0];
    private long total;

    OutputTail(InputStream stream, int limit, SecretValues secrets, Executor executor) {
        this.limit = limit;
        executor.execute(() -> read(stream, secrets));
    }

    private void read(InputStream stream, SecretValues secrets) {
        try (stream;
                OutputStream masked = new MaskingOutputStream(secrets, new Tail())) {
            stream.transferTo(masked);
        } catch (IOException closed) {
            ended.complete(false);
        }
        ended.complete(true);
    }

    private final class Tail extends OutputStream {
        @Override
        public void write(int single) {
            add(new byte[] {(byte) single}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int count) {
            add(bytes, offset, count);
        }
    }

    private synchronized void add(byte[] bytes, int offset, int count) {
        int fresh = Math.min(count, limit);
        int staying = Math.min(kept.length, limit - fresh);
        kept = ByteBuffer.allocate(staying + fresh)
                .put(kept, kept.length - staying, staying)
                .put(bytes, offset + count - fresh, fresh)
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
