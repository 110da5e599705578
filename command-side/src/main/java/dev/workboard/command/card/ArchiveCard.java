package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.PlanEvent.CardArchived;
import dev.workboard.domain.card.PlanEvent.CardRestored;

/** Archives or restores a card. Its status and claim stay, and it can still be written. */
public record ArchiveCard(Target target, boolean archived) implements Command<Card> {
    @Override
    public Card run(Call call) {
        CardWrite write = target.open(call);
        if (write.card().archived() != archived) {
            write.add(archived ? new CardArchived(null) : new CardRestored(false));
        }
        return write.commit();
    }
}
