package dev.workboard.domain.card;

import dev.workboard.domain.FreeText;
import dev.workboard.domain.Retained;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A diagnostic on a card: something that an operator should look at.
 *
 * @param wording only if it came with other words than the server's own
 */
public record Finding(
        Kind kind,
        long firstSeenAt,
        long lastSeenAt,
        long count,
        @Nullable Wording wording) {
    public enum Severity {
        WARNING,
        ERROR,
        CRITICAL
    }

    public record Action(@Retained String kind, @FreeText String label) {}

    public record Wording(
            Severity severity,
            @FreeText String title,
            @FreeText String detail,
            List<Action> actions) {}

    public static Finding seen(Kind kind, long first, long last, long count) {
        return new Finding(kind, first, last, count, null);
    }

    /** In the order in which a card lists them. */
    public enum Kind {
        STRANDED_READY,
        RUNNING_WITHOUT_HEARTBEAT,
        BLOCKED_TOO_LONG,
        REPEATED_FAILURES,
        MISSING_PROOF,
        ORPHANED_SESSION,
        ARCHIVED_BUT_ACTIVE
    }
}
