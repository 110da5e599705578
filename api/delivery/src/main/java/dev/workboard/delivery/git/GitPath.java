package dev.workboard.delivery.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * A path in a repository. Git's paths are bytes that need not be text, so each character here stands for one byte.
 * {@link #toString} gives the text that people read.
 */
public record GitPath(String bytes) {
    public static GitPath of(String text) {
        return new GitPath(new String(text.getBytes(UTF_8), ISO_8859_1));
    }

    /** Whether this is that path, or lies below it. */
    public boolean isWithin(GitPath other) {
        return bytes.equals(other.bytes)
                || bytes.startsWith(other.bytes.endsWith("/") ? other.bytes : other.bytes + "/");
    }

    public String fileName() {
        return toString().substring(toString().lastIndexOf('/') + 1);
    }

    @Override
    public String toString() {
        return new String(bytes.getBytes(ISO_8859_1), UTF_8);
    }
}
