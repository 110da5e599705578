package dev.workboard.domain.card;

import dev.workboard.domain.FreeText;
import dev.workboard.domain.Retained;
import org.jspecify.annotations.Nullable;

/** A line that a worker, or the server on its behalf, logged on a card. */
public record WorkerLog(
        @Retained String id,
        Level level,
        @FreeText String message,
        long createdAt,
        @Retained @Nullable String sessionKey,
        @Retained @Nullable String runId) {
    public static final int MESSAGE_LIMIT = 800;

    public enum Level {
        INFO,
        WARNING,
        ERROR
    }
}
