package dev.workboard.command.gate;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Call;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardId;
import java.util.Optional;

/** Names one round of a card's change, so that what was found out about it cannot be recorded on a later one. */
public record ChangeRound(CardId cardId, int round) {
    public static ChangeRound of(Card card) {
        return new ChangeRound(card.id(), requireNonNull(card.change()).round());
    }

    /** Whether the card's change is in this round and this state. */
    public boolean isAt(Card card, CardChange.State state) {
        return card.change() != null
                && card.change().round() == round
                && card.change().state() == state;
    }

    /** Opens a write if this round has passed its checks, and has neither landed nor been returned. */
    Optional<GateWrite> pastChecks(Call call) {
        return at(call, CardChange.State.IN_REVIEW).or(() -> at(call, CardChange.State.LANDING));
    }

    Optional<GateWrite> at(Call call, CardChange.State state) {
        return Optional.ofNullable(call.findCard(cardId))
                .filter(card -> isAt(card, state))
                .map(card -> new GateWrite(call, card));
    }
}
