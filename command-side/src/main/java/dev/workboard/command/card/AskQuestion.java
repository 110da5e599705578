package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent;
import java.util.List;

/** Blocks a card until a person answers. That is no failure. */
public record AskQuestion(Target target, String question, List<String> options) implements Command<Card> {
    @Override
    public Card run(Call call) {
        CardWrite write = target.open(call);
        CompleteCard.refuseToReviewer(write.card());
        return write.move(Status.BLOCKED)
                .add(new WorkEvent.QuestionAsked(question, options, call.actor().id(), write.notification()))
                .commit();
    }
}
