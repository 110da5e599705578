package dev.workboard.domain.card;

import dev.workboard.domain.Retained;
import org.jspecify.annotations.Nullable;

/** One write of a card, as the card's own {@code events} list sums it up. */
public record RecentEvent(
        @Retained String id,
        Kind kind,
        long at,
        @Nullable Status fromStatus,
        @Nullable Status toStatus,
        @Retained @Nullable String sessionKey,
        @Retained @Nullable String runId) {
    static final int SHOWN = 50;

    public enum Kind {
        CREATED,
        EDITED,
        MOVED,
        LINKED,
        SPECIFIED,
        DECOMPOSED,
        CLAIMED,
        HEARTBEAT,
        EXECUTION_UPDATED,
        ATTEMPT_STARTED,
        ATTEMPT_UPDATED,
        COMMENT_ADDED,
        LINK_ADDED,
        PROOF_ADDED,
        ARTIFACT_ADDED,
        ATTACHMENT_ADDED,
        DIAGNOSTIC,
        NOTIFICATION,
        DISPATCH,
        ORCHESTRATION,
        PROTOCOL_VIOLATION,
        ARCHIVED,
        UNARCHIVED,
        STALE
    }
}
