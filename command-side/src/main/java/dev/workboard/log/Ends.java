package dev.workboard.log;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says whether a row is the last of its write, or the last of its whole call. */
public enum Ends {
    NOTHING(0),
    WRITE(1),
    CALL(2);

    private static final List<Ends> ALL = List.of(values());

    private final int code;

    Ends(int code) {
        this.code = code;
    }

    /** The number in the column {@code ends}. */
    int code() {
        return code;
    }

    static @Nullable Ends ofCode(long code) {
        for (Ends ends : ALL) {
            if (ends.code == code) {
                return ends;
            }
        }
        return null;
    }
}
