package dev.workboard.log;

import org.jspecify.annotations.Nullable;

/** A row of the log that this version cannot make sense of. It is never skipped. */
public final class UnreadableEvent extends RuntimeException {
    public UnreadableEvent(long position, String why, @Nullable Throwable cause) {
        super("The event at position " + position + " of the log cannot be read: " + why, cause);
    }
}
