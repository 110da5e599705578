package dev.workboard.domain.card;

import dev.workboard.domain.FreeText;
import dev.workboard.domain.Retained;
import org.jspecify.annotations.Nullable;

/** A check, with the outcome that the worker reported. */
public record Proof(
        @Retained String id,
        Outcome status,
        long createdAt,
        @FreeText @Nullable String label,
        @FreeText @Nullable String command,
        @FreeText @Nullable String url,
        @FreeText @Nullable String note) {
    public enum Outcome {
        UNKNOWN,
        PASSED,
        FAILED,
        SKIPPED
    }

    public Proof settled(Outcome outcome) {
        return new Proof(id, outcome, createdAt, label, command, url, note);
    }
}
