package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import org.jspecify.annotations.Nullable;

/**
 * The card that a command acts on, and what must be true for the caller to change it.
 *
 * @param expectedUpdatedAt if given, the card must not have changed since
 */
public record Target(CardId id, ClaimScope scope, @Nullable Double expectedUpdatedAt) {
    public static Target of(CardId id) {
        return new Target(id, ClaimScope.OPERATOR, null);
    }

    public Card load(Call call) {
        Card card = call.card(id);
        if (expectedUpdatedAt != null && expectedUpdatedAt != (double) card.updatedAt()) {
            throw new Conflict(card);
        }
        scope.check(card, call.now());
        return card;
    }

    CardWrite open(Call call) {
        return CardWrite.askedFor(call, load(call), scope);
    }
}
