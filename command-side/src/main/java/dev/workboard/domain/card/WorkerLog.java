package dev.workboard.domain.card;

import org.jspecify.annotations.Nullable;

/** A line that a worker, or the server on its behalf, logged on a card. */
public record WorkerLog(
        String id,
        Level level,
        String message,
        long createdAt,
        @Nullable String sessionKey,
        @Nullable String runId) {
    public static final int MESSAGE_LIMIT = 800;

    public enum Level {
        INFO,
        WARNING,
        ERROR
    }
}
