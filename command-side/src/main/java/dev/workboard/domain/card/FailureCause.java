package dev.workboard.domain.card;

/** Why a card failed. */
public enum FailureCause {
    /** A worker or an operator blocked the card. */
    BLOCKED,
    /** An operator stopped the work. */
    STOPPED,
    /** The work took longer than the card's {@code maxRuntimeSeconds}. */
    TIMED_OUT,
    /** The claim got no heartbeat within its time and its grace period. */
    CLAIM_LAPSED,
    /** The worker could not be started. */
    LAUNCH_FAILED,
    /** The worker's runtime reported that the run ended badly. */
    RUN_FAILED,
    /** The server that supervised the run went down. */
    ABANDONED,
    /** The event is from before causes were stored, and the reason that would have told its cause was redacted. */
    UNKNOWN;

    /** Whether the card was taken from a worker that may still be running, and that must then be aborted. */
    public boolean takesCardFromWorker() {
        return switch (this) {
            case STOPPED, TIMED_OUT, CLAIM_LAPSED, ABANDONED -> true;
            case BLOCKED, LAUNCH_FAILED, RUN_FAILED, UNKNOWN -> false;
        };
    }
}
