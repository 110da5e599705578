package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Question;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent;
import org.jspecify.annotations.Nullable;

/**
 * Answers a card's question, and makes the card ready.
 *
 * @param askedAt names the question that the caller saw, so that the answer cannot go to a later one
 */
public record AnswerQuestion(
        Target target, String answer, @Nullable Long askedAt) implements Command<Card> {
    @Override
    public Card run(Call call) {
        CardWrite write = target.open(call);
        Question question = write.card().runs().question();
        if (question == null || (askedAt != null && askedAt != question.askedAt())) {
            throw new Refusal(
                    Refusal.Reason.NO_QUESTION,
                    question == null
                            ? write.card().describe()
                                    + " has no open question. Somebody may have answered it; add a comment instead."
                            : "That question was answered, and the card has asked another. Read it first.");
        }
        return Dependencies.settle(
                call,
                write.add(new WorkEvent.QuestionAnswered(answer, call.actor().id()))
                        .move(Status.READY)
                        .commit());
    }
}
