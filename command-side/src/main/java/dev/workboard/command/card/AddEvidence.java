package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.RecordEvent.ArtifactAdded;
import dev.workboard.domain.card.RecordEvent.ProofAdded;
import org.jspecify.annotations.Nullable;

/** Adds a proof, an artifact, or both in one write. */
public record AddEvidence(
        Target target,
        @Nullable ProofReport proof,
        @Nullable ArtifactReport artifact) implements Command<Card> {
    @Override
    public Card run(Call call) {
        CardWrite write = target.open(call);
        if (proof != null) {
            write.add(new ProofAdded(proof.toProof(call.newId(), call.now())));
        }
        if (artifact != null) {
            write.add(new ArtifactAdded(artifact.toArtifact(call.newId(), call.now())));
        }
        return write.commit();
    }
}
