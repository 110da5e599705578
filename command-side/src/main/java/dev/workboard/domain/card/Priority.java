package dev.workboard.domain.card;

/** Dispatch starts the highest first. */
public enum Priority {
    LOW,
    NORMAL,
    HIGH,
    URGENT
}
