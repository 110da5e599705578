package dev.workboard.workers.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** Reads lines without ever holding more of one than a limit. */
public final class BoundedLines {
    public static final int LONGEST = 4 << 20;

    /**
     * One line.
     *
     * @param text all of it, or its start if it is too long
     * @param bytes its whole length, with its line break
     * @param ended whether it has a line break
     */
    public record Line(String text, long bytes, boolean ended) {
        public boolean tooLong() {
            return bytes > LONGEST;
        }

        /** Returns the JSON object that the line holds, or else a missing node. */
        public JsonNode json() {
            try {
                return !tooLong() && text.startsWith("{")
                        ? JsonMapper.shared().readTree(text)
                        : MissingNode.getInstance();
            } catch (JacksonException notJson) {
                return MissingNode.getInstance();
            }
        }
    }

    /** A line without end is given in pieces of this size, so that the caller can count them and give up. */
    private static final int LONGEST_SKIPPED = 256 << 20;

    private final InputStream input;
    private final byte[] buffer = new byte[64 << 10];
    private int start;
    private int end;

    public BoundedLines(InputStream input) {
        this.input = input;
    }

    /** Returns null at the end of the stream. */
    public @Nullable Line next() throws IOException {
        ByteArrayOutputStream kept = new ByteArrayOutputStream();
        long bytes = 0;
        while (bytes < LONGEST_SKIPPED && fill()) {
            int stop = start;
            while (stop < end && buffer[stop] != '\n') {
                stop++;
            }
            kept.write(buffer, start, Math.min(stop - start, LONGEST - kept.size()));
            bytes += stop - start;
            start = Math.min(end, stop + 1);
            if (stop < end) {
                return new Line(kept.toString(UTF_8), bytes + 1, true);
            }
        }
        return bytes == 0 ? null : new Line(kept.toString(UTF_8), bytes, false);
    }

    private boolean fill() throws IOException {
        if (start == end) {
            start = 0;
            end = Math.max(0, input.read(buffer));
        }
        return start < end;
    }
}
