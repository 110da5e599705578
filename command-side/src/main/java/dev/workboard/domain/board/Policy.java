package dev.workboard.domain.board;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a board's work is retried and paid for. Having a policy at all, even an empty one, also makes the board settle its
 * cards at once and restart the runs that ended with the server.
 */
public record Policy(@Nullable Retry retry, @Nullable Budget budget) {
    public static final Policy EMPTY = new Policy(null, null);

    /** A card is run at most {@code attempts} times in a row without success. */
    public record Retry(int attempts, long backoffSeconds) {
        private static final Duration LONGEST_WAIT = Duration.ofDays(1);

        /** Returns the wait after this many failures, which doubles with each. */
        public long waitMs(long failures) {
            return Math.min(LONGEST_WAIT.toMillis(), (backoffSeconds * 1000) << Math.min(failures - 1, 20));
        }
    }

    /** The most that one card may cost in all, and the board in a UTC day, in millionths of a dollar. */
    public record Budget(
            @Nullable Long cardMicros, @Nullable Long dayMicros) {
        public static final Budget NONE = new Budget(null, null);
    }

    public static @Nullable Policy of(@Nullable Board board) {
        return board == null ? null : board.policy();
    }
}
