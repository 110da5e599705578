package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.PlanEvent.CardSpecified;
import dev.workboard.domain.card.Status;
import org.jspecify.annotations.Nullable;

/** Turns a rough card into a clear one in {@code todo}. */
public record SpecifyCard(
        Target target, CardPatch patch, @Nullable String summary) implements Command<Card> {
    @Override
    public Card run(Call call) {
        CardWrite write = target.open(call);
        Status status = write.card().status();
        if (!status.isUnplanned() && status != Status.TODO) {
            throw new Refusal(
                    Refusal.Reason.STATUS,
                    "Only a card in triage, backlog or todo can be specified, and this one is " + status
                            + ". Move it to todo first, or say what has changed in a comment.");
        }
        if (patch.status() != null && patch.status() != Status.TODO) {
            throw Refusal.invalid(
                    "status", "A specified card goes to todo. Leave status out, and move the card afterwards.");
        }
        return patch.with(Status.TODO)
                .applyTo(write, call)
                .add(new CardSpecified(write.remark(summary)))
                .commit();
    }
}
