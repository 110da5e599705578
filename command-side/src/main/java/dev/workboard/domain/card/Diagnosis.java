package dev.workboard.domain.card;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/** Derives findings from a card's state and the time. */
public final class Diagnosis {
    public static final long NEVER = Long.MAX_VALUE;

    private static final long ALWAYS = 0;
    private static final long STRANDED_AFTER = Duration.ofHours(1).toMillis();
    private static final long SILENT_AFTER = Duration.ofMinutes(20).toMillis();
    private static final long BLOCKED_AFTER = Duration.ofHours(24).toMillis();

    private Diagnosis() {}

    public static List<Finding.Kind> of(Card card, long now) {
        return Arrays.stream(Finding.Kind.values())
                .filter(kind -> now > holdsAfter(kind, card))
                .toList();
    }

    /** The time after which the card, left as it is, has some finding. */
    public static long firstFindingAfter(Card card) {
        long earliest = NEVER;
        for (Finding.Kind kind : Finding.Kind.values()) {
            earliest = Math.min(earliest, holdsAfter(kind, card));
        }
        return earliest;
    }

    private static long holdsAfter(Finding.Kind kind, Card card) {
        if (card.archived() != (kind == Finding.Kind.ARCHIVED_BUT_ACTIVE)) {
            return NEVER;
        }
        Status status = card.status();
        return switch (kind) {
            case STRANDED_READY ->
                when(card.get(Field.AGENT_ID) != null && status.starts(), card.updatedAt() + STRANDED_AFTER);
            case RUNNING_WITHOUT_HEARTBEAT -> when(status == Status.RUNNING, lastSignOfLife(card) + SILENT_AFTER);
            case BLOCKED_TOO_LONG -> when(status == Status.BLOCKED, card.updatedAt() + BLOCKED_AFTER);
            case REPEATED_FAILURES -> when(card.failureCount() >= 2, ALWAYS);
            case MISSING_PROOF ->
                when(
                        status == Status.DONE
                                && card.change() == null
                                && !card.records().hasEvidence(),
                        ALWAYS);
            case ORPHANED_SESSION ->
                when(
                        status == Status.RUNNING && card.get(Field.SESSION_KEY) != null && card.execution() == null,
                        ALWAYS);
            case ARCHIVED_BUT_ACTIVE -> when(status != Status.DONE, ALWAYS);
        };
    }

    private static long when(boolean applies, long time) {
        return applies ? time : NEVER;
    }

    private static long lastSignOfLife(Card card) {
        if (card.claim() != null) {
            return card.claim().lastHeartbeatAt();
        }
        return card.execution() != null ? card.execution().updatedAt() : card.updatedAt();
    }
}
