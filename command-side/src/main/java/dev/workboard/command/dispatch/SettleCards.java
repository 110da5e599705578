package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.Dependencies;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import java.util.List;

/** Settles those of the cards whose board promotes by itself, and blocks any that has used up its retries. It answers with them. */
public record SettleCards(List<CardId> ids) implements Command<List<Card>> {
    @Override
    public List<Card> run(Call call) {
        return call.existingCardsThatFit(ids).stream()
                .filter(card -> !card.archived() && call.promotesItself(card.board()))
                .map(card -> Expiry.blockIfOutOfRetries(call, card).orElseGet(() -> Dependencies.settle(call, card)))
                .toList();
    }
}
