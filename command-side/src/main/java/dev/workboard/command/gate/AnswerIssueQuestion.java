package dev.workboard.command.gate;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.AnswerQuestion;
import dev.workboard.command.card.ClaimScope;
import dev.workboard.command.card.Target;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import java.util.Optional;

/** Answers a card's question with a reply from its issue, unless somebody has answered it meanwhile. The actor is who replied. */
public record AnswerIssueQuestion(CardId id, String answer, long askedAt) implements Command<Optional<Card>> {
    @Override
    public Optional<Card> run(Call call) {
        return Optional.ofNullable(call.findCard(id))
                .filter(card ->
                        card.runs().question() != null && card.runs().question().askedAt() == askedAt)
                .map(card -> new AnswerQuestion(new Target(id, ClaimScope.OPERATOR, null), answer, askedAt).run(call));
    }
}
