package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;

/** Applies a patch. A move is a patch of status and position alone. */
public record UpdateCard(Target target, CardPatch patch) implements Command<Card> {
    @Override
    public Card run(Call call) {
        return patch.applyTo(target.open(call), call).commit();
    }
}
