package dev.workboard.domain.card;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Text;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.WorkEvent.CardClaimed;
import dev.workboard.domain.card.WorkEvent.CardCompleted;
import dev.workboard.domain.card.WorkEvent.CardFailed;
import dev.workboard.domain.card.WorkEvent.CardReclaimed;
import dev.workboard.domain.card.WorkEvent.ClaimAmended;
import dev.workboard.domain.card.WorkEvent.ClaimLapsed;
import dev.workboard.domain.card.WorkEvent.ClaimReleased;
import dev.workboard.domain.card.WorkEvent.ClaimRenewed;
import dev.workboard.domain.card.WorkEvent.ExecutionCleared;
import dev.workboard.domain.card.WorkEvent.ExecutionRecorded;
import dev.workboard.domain.card.WorkEvent.ProtocolViolated;
import dev.workboard.domain.card.WorkEvent.RetriesExhausted;
import dev.workboard.domain.card.WorkEvent.StaleCleared;
import dev.workboard.domain.card.WorkEvent.StaleMarked;
import dev.workboard.domain.card.WorkEvent.WorkFinished;
import dev.workboard.domain.card.WorkEvent.WorkerProtocolSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What each {@link WorkEvent} does to a card. */
final class WorkFold {
    private WorkFold() {}

    static void apply(CardDraft card, WorkEvent event) {
        if (event instanceof ClaimRenewed renewed) {
            card.claim = requireNonNull(card.claim).renewed(card.at, renewed.expiresAt());
            card.resolve(Finding.Kind.RUNNING_WITHOUT_HEARTBEAT);
        } else if (event instanceof CardClaimed claimed) {
            dropClaim(card, Outcome.STOPPED);
            card.claim = new Claim(
                    claimed.ownerId(), claimed.token(), card.at, card.at, card.at + claimed.ttlMs(), claimed.ttlMs());
            card.resolve(Finding.Kind.STRANDED_READY);
            Guidance.markRead(card);
        } else if (event instanceof ClaimAmended amended) {
            card.claim = amended.claim();
        } else if (event instanceof ClaimReleased || event instanceof ClaimLapsed) {
            dropClaim(card, event instanceof ClaimLapsed ? Outcome.TIMED_OUT : Outcome.HANDED_OVER);
        } else if (event instanceof ExecutionRecorded recorded) {
            mirror(card, recorded.execution());
        } else if (event instanceof ExecutionCleared) {
            card.execution = null;
        } else if (event instanceof CardCompleted completed) {
            complete(card, completed);
        } else if (event instanceof WorkFinished) {
            endWork(card, Outcome.COMPLETED, Attempt.State.SUCCEEDED, Execution.State.DONE, null);
        } else if (event instanceof CardFailed failed) {
            fail(card, Outcome.of(failed.cause()), failed.reason());
            if (failed.commentId() != null) {
                card.comment(failed.commentId(), failed.reason());
            }
            notify(card, failed.notification(), Notification.Kind.FAILED, failed.reason(), null, null);
        } else if (event instanceof ProtocolViolated violated) {
            violate(card, violated);
        } else if (event instanceof RetriesExhausted exhausted) {
            notify(
                    card,
                    exhausted.notification(),
                    Notification.Kind.FAILED,
                    "The card has used up its retries.",
                    null,
                    null);
        } else if (event instanceof CardReclaimed reclaimed) {
            endWork(
                    card,
                    Outcome.STOPPED,
                    Attempt.State.STOPPED,
                    null,
                    reclaimed.reason().body());
            card.comment(reclaimed.reason().id(), reclaimed.reason().body());
            card.stale = null;
        } else if (event instanceof WorkEvent.QuestionAsked asked) {
            endWork(card, Outcome.ASKED, Attempt.State.BLOCKED, Execution.State.BLOCKED, null);
            card.runs = card.runs.waitingFor(
                    new Question(asked.text(), asked.options(), card.at, asked.askedBy(), null), null);
            notify(card, asked.notification(), Notification.Kind.QUESTION, asked.text(), null, null);
        } else if (event instanceof WorkEvent.QuestionAnswered answered) {
            card.runs = card.runs.withAnswer(new Question.Answer(answered.text(), card.at, answered.answeredBy()));
        } else if (event instanceof WorkEvent.AlertRaised alert) {
            notify(card, alert.notification(), alert.kind(), alert.message(), null, null);
        } else if (event instanceof WorkerProtocolSet set) {
            card.workerProtocol = set.protocol();
        } else if (event instanceof StaleMarked marked) {
            card.stale = marked.stale();
        } else if (event instanceof StaleCleared) {
            card.stale = null;
        } else {
            throw CardFold.unknown(event);
        }
    }

    /**
     * Removes the claim. If dispatch took it for a run, that run can no longer change the card, so its execution ends
     * too.
     */
    private static void dropClaim(CardDraft card, Outcome outcome) {
        if (card.claim != null && card.claim.token().equals(card.launchToken)) {
            endWork(card, outcome, Attempt.State.STOPPED, Execution.State.IDLE, null);
        }
        card.claim = null;
    }

    /**
     * Claim, execution and open attempts end together, whichever event ends them.
     *
     * @param executionEnd null to drop a running execution
     */
    static void endWork(
            CardDraft card,
            Outcome outcome,
            Attempt.State status,
            Execution.@Nullable State executionEnd,
            @Nullable String reason) {
        card.claim = null;
        if (card.execution != null && card.execution.status() == Execution.State.RUNNING) {
            card.execution = executionEnd == null ? null : card.execution.in(executionEnd, card.at);
        }
        if (card.attempts.stream().anyMatch(Attempt::running)) {
            card.attempts.stream()
                    .filter(Attempt::running)
                    .forEach(attempt -> card.runs = card.runs.withOutcome(attempt.id(), outcome));
            card.attempts = card.attempts.stream()
                    .map(attempt -> attempt.running() ? attempt.ended(status, reason, card.at) : attempt)
                    .toList();
            if (status == Attempt.State.SUCCEEDED) {
                card.set(Field.FAILURE_COUNT, null);
            }
        }
    }

    private static void complete(CardDraft card, CardCompleted completed) {
        endWork(card, Outcome.COMPLETED, Attempt.State.SUCCEEDED, Execution.State.DONE, null);
        card.set(Field.FAILURE_COUNT, null);
        card.summarise(completed.summary());
        card.resolve(Finding.Kind.MISSING_PROOF);
        String message = completed.summary() == null
                ? "The card was completed."
                : completed.summary().body();
        notify(card, completed.notification(), Notification.Kind.COMPLETED, message, null, null);
    }

    private static void fail(CardDraft card, Outcome outcome, String reason) {
        endWork(card, outcome, Attempt.State.BLOCKED, Execution.State.BLOCKED, reason);
        countFailure(card);
    }

    private static void countFailure(CardDraft card) {
        card.set(Field.FAILURE_COUNT, requireNonNullElse(card.fields.get(Field.FAILURE_COUNT), 0L) + 1);
    }

    private static void violate(CardDraft card, ProtocolViolated violated) {
        fail(card, Outcome.FAILED, violated.detail());
        card.workerProtocol = new WorkerProtocol(WorkerProtocol.State.VIOLATED, card.at, violated.detail());
        card.workerLogs = Values.plus(
                card.workerLogs,
                new WorkerLog(
                        violated.logId(),
                        WorkerLog.Level.ERROR,
                        violated.detail(),
                        card.at,
                        violated.sessionKey(),
                        violated.runId()));
        notify(
                card,
                violated.notification(),
                Notification.Kind.FAILED,
                violated.detail(),
                violated.sessionKey(),
                violated.runId());
    }

    static void mirror(CardDraft card, Execution execution) {
        card.execution = execution;
        Attempt old = card.attempts.stream()
                .filter(attempt -> attempt.id().equals(execution.attemptId()))
                .findFirst()
                .orElse(null);
        Attempt mirrored = Attempt.mirroring(execution, old, card.at);
        card.attempts = old == null
                ? Values.plus(card.attempts, mirrored)
                : card.attempts.stream()
                        .map(attempt -> attempt.equals(old) ? mirrored : attempt)
                        .toList();
        if (old != null && old.status() == mirrored.status()) {
            return;
        }
        if (mirrored.status() == Attempt.State.BLOCKED) {
            countFailure(card);
        } else if (mirrored.status() == Attempt.State.SUCCEEDED) {
            card.set(Field.FAILURE_COUNT, null);
        }
    }

    /**
     * Adds a notification. Its time comes from its sequence, so that a clock set back cannot put it behind a reader's
     * cursor.
     */
    private static void notify(
            CardDraft card,
            Notification.Identity identity,
            Notification.Kind kind,
            String message,
            @Nullable String sessionKey,
            @Nullable String runId) {
        Card current = card.build(0, card.at, List.of());
        card.notifications = Values.plus(
                card.notifications,
                new Notification(
                        identity.id(),
                        kind,
                        identity.sequence() / Notification.SEQUENCES_PER_MILLISECOND,
                        identity.sequence(),
                        Text.cut(message, Notification.MESSAGE_LIMIT),
                        Values.or(sessionKey, current.session()),
                        Values.or(runId, current.run())));
    }
}
