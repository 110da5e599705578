package dev.workboard.log;

/** The boundary that follows a row. Stored as its ordinal. */
public enum Ends {
    NOTHING,
    WRITE,
    CALL
}
