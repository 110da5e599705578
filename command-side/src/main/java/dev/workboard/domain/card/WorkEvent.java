package dev.workboard.domain.card;

import dev.workboard.domain.FreeText;
import dev.workboard.domain.Retained;
import dev.workboard.domain.SecretHash;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The events that say who works on a card, and how that work ends. */
public sealed interface WorkEvent extends CardEvent {
    /** An event that appends a notification. */
    interface Notifying {
        Notification.Identity notification();
    }

    record CardClaimed(@Retained String ownerId, SecretHash token, long ttlMs) implements WorkEvent {}

    record ClaimRenewed(long expiresAt) implements WorkEvent {}

    /** An operator wrote the claim through the card's metadata. */
    record ClaimAmended(Claim claim) implements WorkEvent {}

    record ClaimReleased() implements WorkEvent {}

    record ClaimLapsed() implements WorkEvent {}

    record ExecutionRecorded(Execution execution) implements WorkEvent {}

    record ExecutionCleared() implements WorkEvent {}

    record CardCompleted(Comment.@Nullable Remark summary, Notification.Identity notification)
            implements WorkEvent, Notifying {}

    /** The card became done some other way than by being completed. */
    record WorkFinished() implements WorkEvent {}

    /** The work has failed. The reason also becomes a comment if there is a {@code commentId}. */
    record CardFailed(
            FailureCause cause,
            @FreeText String reason,
            @Retained @Nullable String commentId,
            Notification.Identity notification)
            implements WorkEvent, Notifying {}

    record ProtocolViolated(
            @FreeText String detail,
            @Retained String logId,
            @Retained @Nullable String sessionKey,
            @Retained @Nullable String runId,
            Notification.Identity notification)
            implements WorkEvent, Notifying {}

    record RetriesExhausted(Notification.Identity notification) implements WorkEvent, Notifying {}

    record CardReclaimed(Comment.Remark reason) implements WorkEvent {}

    record WorkerProtocolSet(@Nullable WorkerProtocol protocol) implements WorkEvent {}

    record StaleMarked(Stale stale) implements WorkEvent {}

    record StaleCleared() implements WorkEvent {}

    record QuestionAsked(
            @FreeText String text,
            @FreeText List<String> options,
            @Retained String askedBy,
            Notification.Identity notification)
            implements WorkEvent, Notifying {}

    record QuestionAnswered(@FreeText String text, @Retained String answeredBy) implements WorkEvent {}

    /** The card's run has spent a budget or paused its agent, which subscribers are told once. */
    record AlertRaised(Notification.Kind kind, @FreeText String message, Notification.Identity notification)
            implements WorkEvent, Notifying {}
}
