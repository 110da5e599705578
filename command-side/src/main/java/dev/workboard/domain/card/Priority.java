package dev.workboard.domain.card;

/** How soon a card should be done. Dispatch starts the most urgent first. */
public enum Priority {
    LOW(3),
    NORMAL(2),
    HIGH(1),
    URGENT(0);

    private final int urgency;

    Priority(int urgency) {
        this.urgency = urgency;
    }

    /** The number that the guard tables hold, and sort by: the lowest starts first. */
    public int urgency() {
        return urgency;
    }
}
