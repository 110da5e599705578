package dev.workboard.workers.engine;

import dev.workboard.command.dispatch.Interruption;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a run ended, by the agent's own word.
 *
 * @param failure its last error, or null if it ended its turn
 */
public record RunResult(@Nullable String failure, @Nullable Interruption interruption) {
    static final RunResult FINISHED = new RunResult(null, null);

    private static final Set<Integer> BUSY_STATUSES = Set.of(429, 503, 529);
    private static final Pattern BUSY_WORDS = Pattern.compile(
            "(?i)\\b(status|error|code|http)\\W{0,3}(429|503|529)\\b|rate.?limit|too many requests|overloaded|usage limit|high demand|at capacity");

    /**
     * Sorts an error into the provider's being busy, and all else.
     *
     * @param httpStatus 0 if the agent does not tell it, and then the error's words decide
     */
    static RunResult failed(String error, int httpStatus, @Nullable Long waitMs) {
        boolean busy = httpStatus == 0 ? BUSY_WORDS.matcher(error).find() : BUSY_STATUSES.contains(httpStatus);
        return new RunResult(error, busy ? Interruption.rateLimited(waitMs) : null);
    }
}
