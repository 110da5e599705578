package dev.workboard.domain.card;

import dev.workboard.domain.FreeText;
import dev.workboard.domain.Retained;
import dev.workboard.domain.Text;
import dev.workboard.domain.Values;
import org.jspecify.annotations.Nullable;

/** One try at a card, and how it ended. Ids are unique within the card. */
public record Attempt(
        @Retained String id,
        State status,
        long startedAt,
        @Nullable Long endedAt,
        Execution.@Nullable Mode mode,
        @FreeText @Nullable String engine,
        @FreeText @Nullable String model,
        @Retained @Nullable String sessionKey,
        @Retained @Nullable String runId,
        @FreeText @Nullable String error) {
    public static final int ERROR_LIMIT = 800;

    public enum State {
        RUNNING,
        SUCCEEDED,
        FAILED,
        BLOCKED,
        STOPPED
    }

    /** Builds the attempt that reflects an execution. It keeps what it can of the attempt's earlier state. */
    static Attempt mirroring(Execution execution, @Nullable Attempt old, long at) {
        State status = switch (execution.status()) {
            case RUNNING -> State.RUNNING;
            case IDLE -> State.STOPPED;
            case BLOCKED -> State.BLOCKED;
            case REVIEW, DONE -> State.SUCCEEDED;
        };
        Attempt same = old != null && old.status == status ? old : null;
        Long endedAt = status == State.RUNNING ? null : Values.or(same == null ? null : same.endedAt, at);
        return new Attempt(
                execution.attemptId(),
                status,
                old == null ? execution.startedAt() : old.startedAt,
                endedAt,
                execution.mode(),
                execution.engine(),
                execution.model(),
                execution.sessionKey(),
                execution.runId(),
                same == null ? null : same.error);
    }

    public boolean running() {
        return status == State.RUNNING;
    }

    /** Returns this attempt with the ids, engine and model of the execution. */
    Attempt renamedAfter(Execution run) {
        return new Attempt(
                run.attemptId(),
                status,
                startedAt,
                endedAt,
                mode,
                run.engine(),
                run.model(),
                run.sessionKey(),
                run.runId(),
                error);
    }

    Attempt ended(State outcome, @Nullable String reason, long at) {
        return new Attempt(
                id,
                outcome,
                startedAt,
                at,
                mode,
                engine,
                model,
                sessionKey,
                runId,
                reason == null ? null : Text.cut(reason, ERROR_LIMIT));
    }
}
