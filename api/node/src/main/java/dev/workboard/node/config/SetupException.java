package dev.workboard.node.config;

import org.jspecify.annotations.Nullable;

/** Workboard cannot start, for a reason that the message tells the operator in one line. */
public final class SetupException extends RuntimeException {
    public SetupException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
