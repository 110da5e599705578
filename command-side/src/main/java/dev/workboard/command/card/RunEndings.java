package dev.workboard.command.card;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Call;
import dev.workboard.domain.Text;
import dev.workboard.domain.board.Policy;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardFailure;
import dev.workboard.domain.card.FailureCause;
import dev.workboard.domain.card.Launch;
import dev.workboard.domain.card.RunEvent;
import dev.workboard.domain.card.RunEvent.LaunchFailed;
import dev.workboard.domain.card.RunEvent.RunEnded;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent.CardFailed;
import dev.workboard.domain.card.WorkerLog;
import dev.workboard.domain.rule.Leases;
import dev.workboard.domain.rule.Plan;
import org.jspecify.annotations.Nullable;

/** How a run that dispatch started ends on its card. A card that an operator has moved on keeps its status. */
public final class RunEndings {
    private static final int REASON_LIMIT = 2000;

    private RunEndings() {}

    /** A clean end sends the card to review, and any other fails it. A planner that has made no parts has failed too. */
    public static Card end(Call call, Card card, @Nullable CardFailure failure) {
        if (failure != null) {
            return retryIfAllowed(call, fail(call, card, failure), card.owner()).commit();
        }
        if (Plan.isMissing(card) && !card.status().isAfterWork()) {
            return end(
                    call,
                    card,
                    new CardFailure(FailureCause.RUN_FAILED, "The planner ended without making any parts."));
        }
        return move(CardWrite.of(call, card), Status.REVIEW)
                .add(new RunEnded())
                .log(
                        WorkerLog.Level.WARNING,
                        card.atGate()
                                ? "The reviewer ended without a verdict."
                                : "The worker ended without completing or blocking the card, so its work needs review.",
                        card.session(),
                        card.run())
                .commit();
    }

    /** Blocks the card with the reason as comment and log line. A launch that was only prepared fails with it. */
    static CardWrite fail(Call call, Card card, CardFailure failure) {
        String reason = Text.cut(failure.reason(), REASON_LIMIT);
        CardWrite write = move(CardWrite.of(call, card), Status.BLOCKED);
        write.add(new CardFailed(failure.cause(), reason, call.newId(), write.notification()))
                .log(WorkerLog.Level.ERROR, reason, card.session(), card.run());
        return card.launch() != null && card.launch().phase() == Launch.Phase.PREPARED
                ? write.add(new LaunchFailed(reason))
                : write;
    }

    private static CardWrite move(CardWrite write, Status status) {
        return write.card().status().isAfterWork() ? write : write.move(status);
    }

    /** Makes a card ready again whose run ended through no fault of its own. */
    public static Card interrupt(Call call, Card card, RunEvent.RunInterrupted.Cause cause, String why) {
        String reason = Text.cut(why, REASON_LIMIT);
        return CardWrite.of(call, card)
                .move(card.status() == Status.RUNNING ? Status.READY : card.status())
                .add(new RunEvent.RunInterrupted(cause, reason))
                .log(
                        cause == RunEvent.RunInterrupted.Cause.STEERED ? WorkerLog.Level.INFO : WorkerLog.Level.WARNING,
                        reason,
                        card.session(),
                        card.run())
                .commit();
    }

    /** Schedules the next try of a card that this write fails, if its board's policy and its own {@code maxRetries} leave one, or else escalates it. */
    public static CardWrite retryIfAllowed(Call call, CardWrite failing, String agent) {
        Card card = failing.card();
        Policy policy = call.policy(card.board());
        Policy.Retry retry = policy == null ? null : policy.retry();
        if (card.status() != Status.BLOCKED) {
            return failing;
        }
        if (retry == null || card.failureCount() >= retry.attempts() || Leases.outOfRetries(card)) {
            Escalation.passOn(
                    call,
                    failing,
                    agent,
                    "Its last run failed: " + requireNonNullElse(card.whyBlocked(), "no reason is known."));
            return failing;
        }
        return failing.move(Status.SCHEDULED)
                .add(new RunEvent.RetryScheduled(call.now() + retry.waitMs(card.failureCount())));
    }
}
