package dev.workboard.node.config;

import org.jspecify.annotations.Nullable;

/**
 * Workboard cannot start, or a command cannot use the data folder, for a reason that the message tells the operator in
 * one line.
 */
public final class SetupException extends RuntimeException {
    public SetupException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
