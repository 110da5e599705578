package dev.workboard.runner;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.Arrays;

/** Holds what a worker has printed until the server has it. After a long gap it holds the end, since the server keeps no more than that. */
final class UnsentOutput extends OutputStream {
    private static final int MOST_BYTES = 2 << 20;

    @SuppressWarnings("ArrayRecordComponent") // it is never compared
    record Piece(long offset, byte[] bytes) {
        long end() {
            return offset + bytes.length;
        }
    }

    private ByteArrayOutputStream held = new ByteArrayOutputStream();
    private long offset;

    @Override
    public void write(int single) {
        write(new byte[] {(byte) single}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int start, int length) {
        held.write(bytes, start, length);
        if (held.size() > MOST_BYTES) {
            dropUpTo(end() - MOST_BYTES / 2);
        }
    }

    synchronized Piece first(int mostBytes) {
        return new Piece(offset, Arrays.copyOf(held.toByteArray(), Math.min(held.size(), mostBytes)));
    }

    synchronized long end() {
        return offset + held.size();
    }

    synchronized void dropUpTo(long position) {
        if (position > offset) {
            byte[] all = held.toByteArray();
            held = new ByteArrayOutputStream();
            held.write(all, (int) (position - offset), (int) (offset + all.length - position));
            offset = position;
        }
    }
}
