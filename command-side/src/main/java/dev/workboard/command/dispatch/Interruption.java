package dev.workboard.command.dispatch;

import dev.workboard.domain.card.RunEvent;
import org.jspecify.annotations.Nullable;

/**
 * Says that a run ended through no fault of its card. The card is spared the failure if its agent has an engine or its
 * board a policy; an end with the server is spared only under a policy.
 *
 * @param waitMs how long the provider asked the agent to wait, if it said
 */
public record Interruption(
        RunEvent.RunInterrupted.Cause cause, @Nullable Long waitMs) {
    public static final Interruption SERVER_STOPPED =
            new Interruption(RunEvent.RunInterrupted.Cause.SERVER_STOPPED, null);
    public static final Interruption OVER_BUDGET = new Interruption(RunEvent.RunInterrupted.Cause.OVER_BUDGET, null);
    public static final Interruption REPOSITORY_AWAY =
            new Interruption(RunEvent.RunInterrupted.Cause.REPOSITORY_AWAY, null);

    public static final Interruption RUNNER_LOST = new Interruption(RunEvent.RunInterrupted.Cause.RUNNER_LOST, null);

    public static final Interruption STEERED = new Interruption(RunEvent.RunInterrupted.Cause.STEERED, null);

    public static Interruption rateLimited(@Nullable Long waitMs) {
        return new Interruption(RunEvent.RunInterrupted.Cause.RATE_LIMITED, waitMs);
    }
}
