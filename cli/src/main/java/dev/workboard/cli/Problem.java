package dev.workboard.cli;

import org.jspecify.annotations.Nullable;

/** A command failed, for a reason that the message gives in one line. */
public final class Problem extends RuntimeException {
    public Problem(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
