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
        STALE,
        QUESTION,
        BUDGET,
        AGENT_PAUSED
    }

    /**
     * The id and sequence of a notification. The event that causes it stores them, so that every replay gives the same.
     */
    public record Identity(@Retained String id, long sequence) {}
}
