package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.PlanEvent.CardUnblocked;
import dev.workboard.domain.card.Status;

/** Sends a card back to {@code todo}. Its failures still count. */
public record UnblockCard(Target target) implements Command<Card> {
    @Override
    public Card run(Call call) {
        CardWrite write = target.open(call);
        if (write.card().status() == Status.DONE) {
            throw new Refusal(Refusal.Reason.STATUS, "The card is done, not blocked. To reopen it, move it to todo.");
        }
        return write.add(new CardUnblocked()).move(Status.TODO).commit();
    }
}
