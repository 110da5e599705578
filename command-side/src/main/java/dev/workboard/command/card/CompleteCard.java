package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import dev.workboard.domain.board.Policy;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.Guidance;
import dev.workboard.domain.card.Proof;
import dev.workboard.domain.card.RecordEvent.ArtifactAdded;
import dev.workboard.domain.card.RecordEvent.ProofAdded;
import dev.workboard.domain.card.RecordEvent.ProofSettled;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent.CardCompleted;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finishes a card, with its result and evidence.
 *
 * @param proofId a proof on the card that {@code proof} settles; without it, {@code proof} is a new record
 * @param createdCardIds if given, the children that this work made
 * @param commitMessage for the change's commit, on a board with a repository
 */
public record CompleteCard(
        Target target,
        @Nullable String summary,
        @Nullable ProofReport proof,
        @Nullable String proofId,
        List<ArtifactReport> artifacts,
        @Nullable List<CardId> createdCardIds,
        @Nullable String commitMessage)
        implements Command<Card> {
    @Override
    public Card run(Call call) {
        CardWrite write = target.open(call);
        if (write.card().atGate() && Policy.gates(call.policy(write.card().board()))) {
            refuseToReviewer(write.card());
            return write.card();
        }
        if (repeatsCompletionOf(write.card())) {
            return write.commit();
        }
        if (write.card().claim() != null && Guidance.of(write.card()).unread() > 0) {
            throw new Refusal(Refusal.Reason.UNREAD_MESSAGE, "A person has written to you, and you have not read it.");
        }
        if (createdCardIds != null) {
            refuseStrangers(write.card(), createdCardIds);
            write.edit(Fields.NONE.with(Field.CREATED_CARD_IDS, createdCardIds.isEmpty() ? null : createdCardIds));
        }
        if (proofId != null) {
            settleProof(call, write, proofId);
        } else if (proof != null) {
            write.add(new ProofAdded(proof.toProof(call.newId(), call.now())));
        }
        artifacts.forEach(artifact -> write.add(new ArtifactAdded(artifact.toArtifact(call.newId(), call.now()))));
        if (write.card().status() != Status.DONE
                && Policy.gates(call.policy(write.card().board()))) {
            write.refuseIfHeld(write.card().status(), Status.DONE);
            return write.move(Status.REVIEW)
                    .submit(write.remark(summary), commitMessage)
                    .commit();
        }
        return write.moveUnlessHeld(Status.DONE)
                .add(new CardCompleted(write.remark(summary), write.notification()))
                .commit();
    }

    /** Whether this only says again what the card was completed with, which is no news for its subscribers. */
    private boolean repeatsCompletionOf(Card card) {
        return card.status() == Status.DONE
                && !card.hasOpenWork()
                && summary != null
                && summary.equals(card.get(Field.SUMMARY))
                && proof == null
                && proofId == null
                && artifacts.isEmpty()
                && createdCardIds == null;
    }

    private static void refuseStrangers(Card card, List<CardId> created) {
        for (CardId id : created) {
            if (!card.children().contains(id)) {
                throw new Refusal(
                        Refusal.Reason.NOT_A_CHILD,
                        "createdCardIds names " + id + ", which is not a child of this card. Link it first.");
            }
        }
    }

    private void settleProof(Call call, CardWrite write, String id) {
        Proof recorded = Proofs.find(call, write.card(), id)
                .orElseThrow(() -> Refusal.notFound(Refusal.Reason.PROOF_NOT_FOUND, "proof on this card", id));
        if (proof != null && !proof.describes(recorded)) {
            throw new Refusal(
                    Refusal.Reason.PROOF_MISMATCH,
                    "The proof's label, command, url or note is not the recorded one. Give only its status, or leave proofId out to add a new proof.");
        }
        if (recorded.status() == Proof.Outcome.UNKNOWN) {
            if (proof == null || proof.status() == Proof.Outcome.UNKNOWN) {
                throw new Refusal(
                        Refusal.Reason.PROOF_WITHOUT_OUTCOME,
                        "That proof has no outcome yet. Give proof.status: passed, failed or skipped.");
            }
            write.add(new ProofSettled(id, proof.status()));
        } else if (proof != null && proof.status() != recorded.status()) {
            throw new Refusal(
                    Refusal.Reason.PROOF_SETTLED,
                    "That proof is already " + Text.word(recorded.status())
                            + ", which cannot change. Leave proofId out to add a new proof.");
        }
    }

    /** Whoever holds a card that is at the gate is reviewing it, and must not take this call for an approval. */
    static void refuseToReviewer(Card card) {
        if (card.atGate() && card.claim() != null) {
            throw new Refusal(
                    Refusal.Reason.IN_REVIEW,
                    "The card's work has been submitted, and is being reviewed. Approve it, or request changes.");
        }
    }
}
