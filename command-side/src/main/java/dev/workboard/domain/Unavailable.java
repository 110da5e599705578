package dev.workboard.domain;

import org.jspecify.annotations.Nullable;

/** The call was not carried out, for a reason that may pass. It is safe to send again. */
public final class Unavailable extends RuntimeException {
    public Unavailable(String message, @Nullable Throwable cause) {
        super(message, cause, false, false);
    }
}
