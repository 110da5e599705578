package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Proof;
import dev.workboard.domain.card.RecordEvent.ProofAdded;
import dev.workboard.domain.card.RecordEvent.ProofSettled;
import dev.workboard.domain.card.Records;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Finds a card's proof, also one so old that the card's state no longer carries it. */
final class Proofs {
    private Proofs() {}

    static Optional<Proof> find(Call call, Card card, String id) {
        List<Proof> carried = card.records().proof();
        return carried.stream()
                .filter(proof -> proof.id().equals(id))
                .findFirst()
                .or(() -> carried.size() < 2 * Records.PROOF ? Optional.empty() : inLog(call, card, id));
    }

    private static Optional<Proof> inLog(Call call, Card card, String id) {
        AtomicReference<@Nullable Proof> found = new AtomicReference<>();
        call.log().eachNaming(Card.STREAM.stream(card.id().value()), id, event -> {
            if (event instanceof ProofAdded added && added.proof().id().equals(id)) {
                found.set(added.proof());
            } else if (event instanceof ProofSettled settled && settled.id().equals(id)) {
                found.updateAndGet(known -> known == null ? null : known.settled(settled.status()));
            }
        });
        return Optional.ofNullable(found.get());
    }
}
