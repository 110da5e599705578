package dev.workboard.domain.notification;

import dev.workboard.domain.Retained;
import dev.workboard.domain.card.Notification;

/** A place in the order of notifications: by time, then sequence, then id. */
public record Cursor(long at, long sequence, @Retained String id) {
    /** The place of this notification. */
    public static Cursor at(Notification notification) {
        return new Cursor(notification.createdAt(), notification.sequence(), notification.id());
    }

    /**
     * The time by which the cursor is ordered. If the clock was set back, it comes from the sequence, so that no
     * subscriber misses a notification.
     */
    public long steadyAt() {
        return Math.max(at, sequence / Notification.SEQUENCES_PER_MILLISECOND);
    }
}
