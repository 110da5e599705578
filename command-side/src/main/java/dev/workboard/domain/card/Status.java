package dev.workboard.domain.card;

import dev.workboard.domain.Text;

/** A card's column. Lists are in this order. */
public enum Status {
    TRIAGE,
    BACKLOG,
    TODO,
    SCHEDULED,
    READY,
    RUNNING,
    REVIEW,
    BLOCKED,
    DONE;

    /** Work has not begun, so parents and dates may still move the card. */
    public boolean settles() {
        return compareTo(READY) <= 0;
    }

    /** A claim moves the card to {@code running}. */
    public boolean starts() {
        return this == BACKLOG || this == TODO || this == READY;
    }

    @Override
    public String toString() {
        return Text.word(this);
    }
}
