package dev.workboard.query;

import dev.workboard.domain.Refusal;
import dev.workboard.sql.StorageException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gathers an answer in the heap or, if it grows large, in a nameless temporary file that is then mapped. */
public final class JsonSpool extends OutputStream {
    public static final int HEAP_BYTES = 8 << 20;
    private static final long MAPPED_BYTES = 1L << 30;
    private static final long MAPPED_FILES = 10_000;

    private final int heapBytes;
    private final List<byte[]> parts = new ArrayList<>();
    private long size;
    private @Nullable FileChannel file;
    private OutputStream out = OutputStream.nullOutputStream();

    private JsonSpool(int heapBytes) {
        this.heapBytes = heapBytes;
    }

    /** Returns all that the writer writes, in the heap if it is at most {@code heapBytes}. */
    public static ByteBuffer gather(int heapBytes, Consumer<JsonSpool> writer) {
        JsonSpool spool = new JsonSpool(heapBytes);
        try {
            try {
                writer.accept(spool);
                return spool.finish();
            } finally {
                spool.out.close();
            }
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    private static StorageException unwritable(IOException cause) {
        return new StorageException(
                "A large answer could not be written to a temporary file: " + cause.getMessage(), cause);
    }

    @Override
    public void write(int value) {
        add(new byte[] {(byte) value});
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        add(Arrays.copyOfRange(bytes, offset, offset + length));
    }

    /** Appends the bytes without copying them, so nobody may change them afterwards. */
    public void add(byte[] part) {
        parts.add(part);
        size += part.length;
        if (size > Integer.MAX_VALUE) {
            throw new Refusal(
                    Refusal.Reason.ANSWER_TOO_LARGE,
                    "The answer would be larger than 2 GiB. List one board, or use 'workboard export'.");
        }
        if (size > heapBytes) {
            try {
                spill();
            } catch (IOException e) {
                throw unwritable(e);
            }
        }
    }

    private void spill() throws IOException {
        if (file == null) {
            releaseEarlierFiles();
            file = FileChannel.open(
                    Files.createTempFile("workboard", ".json"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
            out = new BufferedOutputStream(Channels.newOutputStream(file), 1 << 16);
        }
        for (byte[] part : parts) {
            out.write(part);
        }
        parts.clear();
    }

    /** Only a collection unmaps a file and so frees its disk space, and the heap alone may give no cause for one. */
    private static void releaseEarlierFiles() {
        if (ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .anyMatch(pool -> pool.getName().equals("mapped")
                        && (pool.getTotalCapacity() > MAPPED_BYTES || pool.getCount() > MAPPED_FILES))) {
            System.gc();
        }
    }

    private ByteBuffer finish() throws IOException {
        out.flush();
        if (file != null) {
            return file.map(FileChannel.MapMode.READ_ONLY, 0, size);
        }
        if (parts.size() == 1) {
            return ByteBuffer.wrap(parts.get(0));
        }
        ByteBuffer whole = ByteBuffer.allocate((int) size);
        parts.forEach(whole::put);
        return whole.flip();
    }
}
