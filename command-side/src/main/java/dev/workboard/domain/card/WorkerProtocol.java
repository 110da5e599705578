package dev.workboard.domain.card;

import dev.workboard.domain.FreeText;
import org.jspecify.annotations.Nullable;

/** Where a card stands in the protocol between dispatcher and worker. */
public record WorkerProtocol(
        State state, long updatedAt, @FreeText @Nullable String detail) {
    public enum State {
        IDLE,
        RUNNING,
        COMPLETED,
        BLOCKED,
        VIOLATED
    }
}
