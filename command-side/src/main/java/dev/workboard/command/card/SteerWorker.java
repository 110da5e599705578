package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.GuidanceEvent;
import dev.workboard.domain.card.RecordEvent;
import dev.workboard.domain.card.Status;

/** Gives a card's worker a message from a person. A coding agent is interrupted for it, and any other worker hears it at its next heartbeat or completion. */
public record SteerWorker(CardId id, String message) implements Command<Card> {
    @Override
    public Card run(Call call) {
        Card card = call.card(id);
        // Between an interruption and the next run, the card is ready.
        if (card.atGate() || (card.claim() == null && card.status() != Status.READY)) {
            throw new Refusal(
                    Refusal.Reason.NOT_CLAIMED,
                    "Nobody is working on " + card.describe() + ", so there is nobody to steer. "
                            + (card.atGate()
                                    ? "Request changes instead."
                                    : "Add a comment, which its next worker reads."));
        }
        String commentId = call.newId();
        return CardWrite.of(call, card)
                .add(new RecordEvent.CommentAdded(commentId, message))
                .add(new GuidanceEvent.WorkerSteered(commentId))
                .commit();
    }
}
