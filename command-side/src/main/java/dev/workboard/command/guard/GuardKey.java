package dev.workboard.command.guard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.Sha256;
import dev.workboard.domain.Text;

/** Makes an id or key fit for an index. A row of PostgreSQL's holds only 2,704 bytes, and no database keeps half of a surrogate pair. */
public final class GuardKey {
    private static final int LONGEST = 600;

    private GuardKey() {}

    /** A label may hold U+0000, which an id may not, and which PostgreSQL cannot store. */
    static String ofLabels(String key) {
        return key.indexOf('\0') < 0 ? of(key) : Sha256.hex(Text.distinctBytes(key));
    }

    /** A shortened key is a little longer than any that is kept whole, so it never equals one of those. */
    public static String of(String text) {
        if (!Text.isWellFormed(text)) {
            return Sha256.hex(Text.distinctBytes(text));
        }
        return text.length() <= LONGEST ? text : Text.cut(text, LONGEST - 60) + Sha256.hex(text.getBytes(UTF_8));
    }
}
