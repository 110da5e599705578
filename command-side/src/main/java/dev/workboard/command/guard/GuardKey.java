package dev.workboard.command.guard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.Sha256;
import dev.workboard.domain.Text;

/** Shortens an agent's id or a session's key for an index, since a row of PostgreSQL's holds only 2,704 bytes. */
public final class GuardKey {
    private static final int LONGEST = 600;

    private GuardKey() {}

    /** A shortened key is a little longer than any that is kept whole, so it never equals one of those. */
    public static String of(String text) {
        return text.length() <= LONGEST ? text : Text.cut(text, LONGEST - 60) + Sha256.hex(text.getBytes(UTF_8));
    }
}
