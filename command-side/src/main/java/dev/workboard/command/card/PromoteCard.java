package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.PlanEvent.CardPromoted;
import dev.workboard.domain.card.Status;
import org.jspecify.annotations.Nullable;

/** Makes a card {@code ready}. By force it lifts the holds that the card has now, until it gets a new parent or date. */
public record PromoteCard(
        Target target, boolean force, @Nullable String reason) implements Command<Card> {
    @Override
    public Card run(Call call) {
        CardWrite write = target.open(call);
        if (force) {
            write.add(new CardPromoted(
                            call.guards().cards().readiness(write.card()).waiver(call.now())))
                    .move(Status.READY);
        } else {
            write.add(new CardPromoted(null)).moveUnlessHeld(Status.READY);
        }
        return write.comment(reason).commit();
    }
}
