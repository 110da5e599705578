package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Link;

/** Removes both links between a parent and a child, and answers with the child, which keeps its status. */
public record UnlinkDependency(Target parent, Target child) implements Command<Card> {
    @Override
    public Card run(Call call) {
        Card from = parent.load(call);
        if (!child.load(call).parents().contains(from.id())) {
            throw new Refusal(
                    Refusal.Reason.NOT_A_CHILD,
                    child.id() + " is not a child of " + from.id() + ". Check which of the two is the parent.");
        }
        Dependencies.removeLinks(
                call, from, link -> link.type() == Link.Type.CHILD && child.id().equals(link.targetCardId()));
        return Dependencies.removeLinks(
                call,
                call.card(child.id()),
                link -> link.type() == Link.Type.PARENT && from.id().equals(link.targetCardId()));
    }
}
