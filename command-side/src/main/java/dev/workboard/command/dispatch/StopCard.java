package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.CardWrite;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.FailureCause;
import dev.workboard.domain.card.RunEvent.RunStopped;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent.CardFailed;

/**
 * Blocks a card that is being worked on. The supervisor sees the event, and aborts the run.
 *
 * @param workerAlive whether a worker of this card still runs, though its work on the card may have ended
 */
public record StopCard(CardId id, boolean workerAlive) implements Command<Card> {
    @Override
    public Card run(Call call) {
        Card card = call.card(id);
        if (card.status() == Status.DONE || (card.status() != Status.RUNNING && !card.hasOpenWork())) {
            if (workerAlive) {
                return CardWrite.of(call, card).add(new RunStopped()).commit();
            }
            throw new Refusal(
                    Refusal.Reason.NOTHING_TO_STOP,
                    "The card is " + card.status() + " and nobody is working on it, so there is nothing to stop.");
        }
        CardWrite write = CardWrite.of(call, card).add(new RunStopped()).move(Status.BLOCKED);
        return write.add(new CardFailed(
                        FailureCause.STOPPED, "Stopped by an operator.", call.newId(), write.notification()))
                .commit();
    }
}
