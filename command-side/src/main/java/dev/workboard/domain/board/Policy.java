package dev.workboard.domain.board;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Retained;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a board's work is checked, reviewed, retried and paid for. Having a policy at all, even an empty one, also makes the board settle its
 * cards at once and restart the runs that ended with the server.
 *
 * @param escalate the agents that an unassigned card goes to, each when the one before it has used up its rounds or retries
 * @param approvals how many people must approve a change, none of whom has submitted it
 */
public record Policy(
        @Nullable Retry retry,
        @Nullable Budget budget,
        @Retained @Nullable String repository,
        @Nullable Review review,
        @Retained @Nullable String reviewer,
        @Nullable Integer maxRounds,
        @Nullable Proof proof,
        @Retained @Nullable List<String> escalate,
        @Nullable Integer approvals) {
    public static final Policy EMPTY = new Policy(null, null, null, null, null, null, null, null, null);
    private static final int DEFAULT_ROUNDS = 3;

    /** Whose approval a change needs. */
    public enum Review {
        NONE,
        /** A person's, or that of an agent that did not work on the card. */
        ANY,
        /** That of an operator with {@code operator.approvals}. */
        HUMAN
    }

    /** Whether a change must bring a test that fails on the branch's tip and passes with it. */
    public enum Proof {
        OPTIONAL,
        REQUIRED
    }

    /** A card is run at most {@code attempts} times in a row without success. */
    public record Retry(int attempts, long backoffSeconds) {
        private static final Duration LONGEST_WAIT = Duration.ofDays(1);

        /** Returns the wait after this many failures, which doubles with each. */
        public long waitMs(long failures) {
            return Math.min(LONGEST_WAIT.toMillis(), (backoffSeconds * 1000) << Math.min(failures - 1, 20));
        }
    }

    /** The most that one card may cost in all, and the board in a UTC day, in millionths of a dollar; and the most runs that the board may start in a day. */
    public record Budget(
            @Nullable Long cardMicros,
            @Nullable Long dayMicros,
            @Nullable Long dayRuns) {
        public static final Budget NONE = new Budget(null, null, null);
    }

    public static @Nullable Policy of(@Nullable Board board) {
        return board == null ? null : board.policy();
    }

    /** Whether a card of a board with this policy can become done only through the gate. */
    public static boolean gates(@Nullable Policy policy) {
        return policy != null
                && (policy.repository != null || policy.approvals != null || policy.neededReview() != Review.NONE);
    }

    public Review neededReview() {
        return requireNonNullElse(review, Review.NONE);
    }

    /** Returns how often a change goes back to its worker before its card is blocked. */
    public int allowedReturns() {
        return requireNonNullElse(maxRounds, DEFAULT_ROUNDS);
    }
}
