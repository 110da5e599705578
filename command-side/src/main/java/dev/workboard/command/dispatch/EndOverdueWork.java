package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import java.util.List;

/** Fails those of the cards whose run is overdue, and drops their lapsed claims. It answers with the cards that it changed. */
public record EndOverdueWork(List<CardId> ids) implements Command<List<Card>> {
    @Override
    public List<Card> run(Call call) {
        return call.existingCardsThatFit(ids).stream()
                .filter(card -> !card.archived())
                .flatMap(card -> Expiry.failIfOverdue(call, card).or(() -> Expiry.dropLapsedClaim(call, card)).stream())
                .toList();
    }
}
