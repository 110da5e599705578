package dev.workboard.command.card;

import dev.workboard.domain.card.Proof;
import org.jspecify.annotations.Nullable;

/** A proof as a worker reports it. */
public record ProofReport(
        Proof.Outcome status,
        @Nullable String label,
        @Nullable String command,
        @Nullable String url,
        @Nullable String note) {
    public Proof toProof(String id, long createdAt) {
        return new Proof(id, status, createdAt, label, command, url, note);
    }

    /** Whether all the text that this gives is the record's. */
    boolean describes(Proof proof) {
        return agrees(label, proof.label())
                && agrees(command, proof.command())
                && agrees(url, proof.url())
                && agrees(note, proof.note());
    }

    private static boolean agrees(@Nullable String given, @Nullable String recorded) {
        return given == null || given.equals(recorded);
    }
}
