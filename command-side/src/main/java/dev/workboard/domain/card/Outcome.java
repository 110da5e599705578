package dev.workboard.domain.card;

/** How an attempt really ended. An attempt's status has only OpenClaw's values, which cannot tell most of these apart. */
public enum Outcome {
    COMPLETED,
    /** The worker handed its work to the gate. */
    SUBMITTED,
    /** A reviewer gave its verdict. */
    REVIEWED,
    /** The worker gave the card back, for another agent or for review. */
    HANDED_OVER,
    /** The worker exited well, and had neither completed nor blocked the card. */
    NO_RESULT,
    ASKED,
    BLOCKED,
    FAILED,
    TIMED_OUT,
    /** An operator stopped the run, or somebody took the card from it. */
    STOPPED,
    /** The run was interrupted to be given a person's message, and goes on in its session. */
    STEERED,
    RATE_LIMITED,
    OVER_BUDGET,
    /** The run ended with its server, or could not get its repository. */
    INTERRUPTED;

    static Outcome of(FailureCause cause) {
        return switch (cause) {
            case BLOCKED -> BLOCKED;
            case STOPPED -> STOPPED;
            case TIMED_OUT, CLAIM_LAPSED -> TIMED_OUT;
            case ABANDONED -> INTERRUPTED;
            case LAUNCH_FAILED, RUN_FAILED, UNKNOWN -> FAILED;
        };
    }

    /** Whether the work only had to wait, so that the next run can go on in the same session. */
    public boolean isPause() {
        return this == ASKED || this == STEERED || this == RATE_LIMITED || this == OVER_BUDGET || this == INTERRUPTED;
    }
}
