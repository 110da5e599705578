package dev.workboard.domain.card;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.FreeText;
import dev.workboard.domain.Retained;
import dev.workboard.domain.Values;
import org.jspecify.annotations.Nullable;

/** The agent run that a card is linked to now. Each run is mirrored in an {@link Attempt}. */
public record Execution(
        @Retained String id,
        Mode mode,
        State status,
        long startedAt,
        long updatedAt,
        @FreeText @Nullable String engine,
        @FreeText @Nullable String model,
        @Retained @Nullable String sessionKey,
        @Retained @Nullable String runId) {
    public enum Mode {
        AUTONOMOUS,
        MANUAL
    }

    public enum State {
        IDLE,
        RUNNING,
        REVIEW,
        BLOCKED,
        DONE
    }

    /** The id of an execution that the server makes. */
    public static String idFor(CardId card) {
        return card + ":agent-session";
    }

    public String attemptId() {
        return requireNonNullElse(Values.or(runId, sessionKey), id);
    }

    public Execution in(State state, long at) {
        return new Execution(id, mode, state, startedAt, at, engine, model, sessionKey, runId);
    }

    public Execution linkedTo(@Nullable String newSessionKey, @Nullable String newRunId, long at) {
        return new Execution(id, mode, status, startedAt, at, engine, model, newSessionKey, newRunId);
    }
}
