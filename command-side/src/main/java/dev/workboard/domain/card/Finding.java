package dev.workboard.domain.card;

/** A diagnostic on a card: something that an operator should look at. */
public record Finding(Kind kind, long firstSeenAt, long lastSeenAt, long count) {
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
