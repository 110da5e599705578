package dev.workboard.domain.card;

import dev.workboard.domain.FreeText;
import dev.workboard.domain.Retained;
import org.jspecify.annotations.Nullable;

/** The life of a run that dispatch started. */
public sealed interface RunEvent extends CardEvent {
    /** Marks the claim that the same write takes as one that dispatch took to start a worker. */
    record LaunchClaimed() implements RunEvent {}

    record LaunchPrepared(
            @Retained String sessionKey, @Retained String provisionalRunId) implements RunEvent {}

    record LaunchAccepted(
            @Retained String sessionKey,
            @Retained String runId,
            @FreeText @Nullable String engine,
            @FreeText @Nullable String model)
            implements RunEvent {}

    record LaunchFailed(@FreeText String reason) implements RunEvent {}

    /** The worker ended cleanly, without completing or blocking the card. */
    record RunEnded() implements RunEvent {}

    /** An operator stopped the work. If the card was still being worked on, the same write fails it. */
    record RunStopped() implements RunEvent {}

    /** The run ended through no fault of the card, which is ready again. */
    record RunInterrupted(Cause cause, @FreeText String reason) implements RunEvent {
        public enum Cause {
            RATE_LIMITED,
            OVER_BUDGET,
            SERVER_STOPPED,
            REPOSITORY_AWAY,
            RUNNER_LOST,
            STEERED
        }
    }

    /** The card has failed, and its board's policy has it tried again at this time. */
    record RetryScheduled(long retryAt) implements RunEvent {}

    record AgentSessionBegun(AgentSession session) implements RunEvent {}

    /** The worker that is starting is isolated and the one before it was not, or the other way round. */
    record IsolationChanged(boolean isolated) implements RunEvent {}

    /** An isolated run has asked for hosts that the card did not name yet. */
    record HostsContacted(Hosts hosts) implements RunEvent {}

    /** Adds to the card's own sum. The board's ledger has the record that outlives the card. */
    record UsageCounted(Usage usage, @Retained @Nullable String agentSessionId) implements RunEvent {}
}
