package dev.workboard.domain.card;

import dev.workboard.domain.Retained;
import org.jspecify.annotations.Nullable;

/**
 * One status or check run that a forge's CI has reported for a commit.
 *
 * @param flaky is set if it passed only when it was run again
 */
public record CiResult(
        @Retained String name,
        State state,
        @Retained @Nullable String url,
        @Nullable Boolean flaky) {
    public static final int MOST = 100;

    public enum State {
        FAILED,
        PENDING,
        PASSED
    }
}
