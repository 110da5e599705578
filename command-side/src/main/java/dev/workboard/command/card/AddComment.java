package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;

/** Adds a comment. */
public record AddComment(Target target, String body) implements Command<Card> {
    @Override
    public Card run(Call call) {
        return target.open(call).comment(body).commit();
    }
}
