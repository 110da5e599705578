package dev.workboard.domain;

import static java.util.Objects.requireNonNull;

/** A call that the rules do not allow. It changes nothing, and its message tells the caller what to do instead. */
public class Refusal extends RuntimeException {
    /** The rule that refused. Those that keep a card from starting are in the order in which they are reported. */
    public enum Reason {
        INVALID_INPUT,
        NOT_FOUND,
        CONFLICT,
        ARCHIVED,
        PARENT_NOT_DONE,
        SCHEDULED,
        STATUS,
        CLAIMED,
        NOT_CLAIMED,
        WRONG_TOKEN,
        RETRY_BUDGET,
        OWNER_BUSY,
        BOARD_LIMIT,
        WORKSPACE,
        NO_RUNTIME,
        START_LIMIT,
        START_FAILED,
        CYCLE,
        CHILD_UNDER_WAY,
        TOO_MANY_LINKS,
        NOT_A_CHILD,
        PROOF_MISMATCH,
        BOARD_IN_USE,
        BOARD_KIND,
        NOT_PERMITTED
    }

    private final Reason reason;

    public Refusal(Reason reason, String message) {
        super(message, null, false, false);
        this.reason = reason;
    }

    public static Refusal invalid(String message) {
        return new Refusal(Reason.INVALID_INPUT, message);
    }

    public static Refusal notFound(String kind, Object id) {
        return new Refusal(
                Reason.NOT_FOUND,
                "There is no " + kind + " with the id " + Text.cut(id.toString(), 120) + ". Look its id up in a list.");
    }

    public Reason reason() {
        return reason;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
