package dev.workboard.domain.rule;

import dev.workboard.domain.card.Attempt;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardFailure;
import dev.workboard.domain.card.Claim;
import dev.workboard.domain.card.FailureCause;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Status;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** What claims, run times and retry budgets mean as time passes. */
public final class Leases {
    private Leases() {}

    /** Whether the card's claim keeps others from claiming it. Only a running card has a grace period. */
    public static boolean claimStands(Card card, long now) {
        Claim claim = card.claim();
        return claim != null && (card.status() == Status.RUNNING ? !claim.lapsed(now) : !claim.expired(now));
    }

    public static boolean claimLapsed(Card card, long now) {
        return card.claim() != null && card.claim().lapsed(now);
    }

    /** Whether the card takes one of its owner's slots. */
    public static boolean occupies(Card card, long now) {
        return mayOccupy(card) && !claimLapsed(card, now) && (underWay(card) || claimStands(card, now));
    }

    /** Whether the card {@link #occupies} a slot at some time, so that the guard table must list it. */
    public static boolean mayOccupy(Card card) {
        return !card.archived() && (underWay(card) || (card.claim() != null && card.status() != Status.DONE));
    }

    private static boolean underWay(Card card) {
        return card.status() == Status.RUNNING || card.executing();
    }

    public static boolean outOfRetries(Card card) {
        Long maxRetries = card.get(Field.MAX_RETRIES);
        return maxRetries != null && card.failureCount() > maxRetries;
    }

    public static boolean outOfRetriesWhileWaiting(Card card) {
        return card.claim() == null && card.status().settles() && outOfRetries(card);
    }

    /**
     * When a running card has used up its {@code maxRuntimeSeconds}; for any other card, never. The time that dispatch
     * takes to prepare its workspace does not count.
     */
    public static long runtimeEndsAt(Card card) {
        Long seconds = card.get(Field.MAX_RUNTIME_SECONDS);
        if (seconds == null || card.status() != Status.RUNNING || card.awaitsLaunch()) {
            return Long.MAX_VALUE;
        }
        Long start = card.claim() != null ? Long.valueOf(card.claim().claimedAt()) : card.get(Field.STARTED_AT);
        for (Attempt attempt : card.records().attempts()) {
            if (attempt.running()) {
                start = attempt.startedAt();
            }
        }
        return start == null ? Long.MAX_VALUE : start + millis(seconds);
    }

    /** Why a running card's work has gone on too long, if it has. */
    public static @Nullable CardFailure whyOverdue(Card card, long now) {
        if (now > runtimeEndsAt(card)) {
            return new CardFailure(
                    FailureCause.TIMED_OUT,
                    "The run took longer than its limit of " + card.get(Field.MAX_RUNTIME_SECONDS) + " seconds.");
        }
        return card.status() == Status.RUNNING && claimLapsed(card, now)
                ? new CardFailure(
                        FailureCause.CLAIM_LAPSED, "The claim of " + card.owner() + " lapsed without a heartbeat.")
                : null;
    }

    /** Converts seconds to milliseconds, capped at a century so that no sum of times overflows. */
    public static long millis(long seconds) {
        return Math.min(seconds, ChronoUnit.CENTURIES.getDuration().toSeconds()) * 1000;
    }
}
