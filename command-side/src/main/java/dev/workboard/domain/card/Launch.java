package dev.workboard.domain.card;

import dev.workboard.domain.FreeText;
import dev.workboard.domain.Retained;
import org.jspecify.annotations.Nullable;

/** How far the latest start of a worker got. It is stored before the worker exists, so that a crash leaves a trace. */
public record Launch(
        Phase phase,
        @Retained String requestedSessionKey,
        @Retained String provisionalRunId,
        long preparedAt,
        @Nullable Long acceptedAt,
        @Retained @Nullable String acceptedSessionKey,
        @Retained @Nullable String acceptedRunId,
        @Nullable Long failedAt,
        @FreeText @Nullable String reason) {
    public enum Phase {
        PREPARED,
        ACCEPTED,
        FAILED
    }

    static Launch prepared(String sessionKey, String provisionalRunId, long at) {
        return new Launch(Phase.PREPARED, sessionKey, provisionalRunId, at, null, null, null, null, null);
    }

    Launch accepted(String sessionKey, String runId, long at) {
        return new Launch(
                Phase.ACCEPTED, requestedSessionKey, provisionalRunId, preparedAt, at, sessionKey, runId, null, null);
    }

    Launch failed(String why, long at) {
        return new Launch(Phase.FAILED, requestedSessionKey, provisionalRunId, preparedAt, null, null, null, at, why);
    }
}
