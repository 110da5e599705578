package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;

/** Makes the child wait for the parent, and answers with the child. */
public record LinkDependency(Target parent, Target child) implements Command<Card> {
    @Override
    public Card run(Call call) {
        return Dependencies.link(call, parent.load(call), child.load(call));
    }
}
