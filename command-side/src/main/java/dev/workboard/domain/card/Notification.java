package dev.workboard.domain.card;

import dev.workboard.domain.notification.Cursor;
import org.jspecify.annotations.Nullable;

/** News that a card was completed, failed or went stale. */
public record Notification(
        String id,
        Kind kind,
        long createdAt,
        long sequence,
        String message,
        @Nullable String sessionKey,
        @Nullable String runId) {
    public static final int MESSAGE_LIMIT = 240;

    /** A sequence is a time in these units, raised as needed to be above every earlier one. */
    public static final long SEQUENCES_PER_MILLISECOND = 1000;

    public enum Kind {
        COMPLETED,
        FAILED,
        STALE
    }

    /** The identity and the place in line that an event gives to the notification it causes. */
    public record Slot(String id, long sequence) {}

    public Cursor cursor() {
        return new Cursor(createdAt, sequence, id);
    }
}
