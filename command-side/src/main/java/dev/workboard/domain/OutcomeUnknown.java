package dev.workboard.domain;

import org.jspecify.annotations.Nullable;

/** The call may or may not have been carried out, so it is safe to send again only with the same {@code requestId}. */
public final class OutcomeUnknown extends RuntimeException {
    public OutcomeUnknown(String why, @Nullable Throwable cause) {
        super(
                why
                        + ", so the call may or may not have been carried out. Repeat it with the same requestId, or look before you do.",
                cause,
                false,
                false);
    }
}
