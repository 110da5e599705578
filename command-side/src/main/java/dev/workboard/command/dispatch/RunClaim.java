package dev.workboard.command.dispatch;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Call;
import dev.workboard.domain.SecretHash;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import java.util.Optional;

/** Names a run by the claim that dispatch took for it. The run may touch its card only while that claim stands. */
public record RunClaim(CardId cardId, SecretHash token) {
    public static RunClaim of(Card card) {
        return new RunClaim(card.id(), requireNonNull(card.claim()).token());
    }

    public boolean standsOn(Card card) {
        return card.claim() != null && card.claim().token().equals(token);
    }

    Optional<Card> card(Call call) {
        return Optional.ofNullable(call.findCard(cardId)).filter(this::standsOn);
    }
}
