package dev.workboard.domain.card;

import org.jspecify.annotations.Nullable;

/** A check, with the outcome that the worker reported. */
public record Proof(
        String id,
        Outcome status,
        long createdAt,
        @Nullable String label,
        @Nullable String command,
        @Nullable String url,
        @Nullable String note) {
    public enum Outcome {
        UNKNOWN,
        PASSED,
        FAILED,
        SKIPPED
    }

    Proof settled(Outcome outcome) {
        return new Proof(id, outcome, createdAt, label, command, url, note);
    }
}
