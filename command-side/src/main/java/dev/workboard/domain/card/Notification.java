package dev.workboard.domain.card;

import dev.workboard.domain.FreeText;
import dev.workboard.domain.Retained;
import org.jspecify.annotations.Nullable;

/** News that a card was completed, failed or went stale. */
public record Notification(
        @Retained String id,
        Kind kind,
        long createdAt,
        long sequence,
        @FreeText String message,
        @Retained @Nullable String sessionKey,
        @Retained @Nullable String runId) {
    public static final int MESSAGE_LIMIT = 240;

    /** A sequence is a time in these units, raised as needed to be above every earlier one. */
    public static final long SEQUENCES_PER_MILLISECOND = 1000;

    public enum Kind {
        COMPLETED,
        FAILED,
        STALE
    }

    /** The identity and the place in line that an event gives to the notification it causes. */
    public record Slot(@Retained String id, long sequence) {}
}
