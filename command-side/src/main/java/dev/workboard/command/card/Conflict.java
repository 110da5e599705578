package dev.workboard.command.card;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;

/** A guarded write found the card changed since the caller read it. */
public final class Conflict extends Refusal {
    private final Card card;

    Conflict(Card card) {
        super(
                Reason.CONFLICT,
                "The card has changed since you read it. Look at it again, then retry with its new updatedAt.");
        this.card = card;
    }

    /** The card as it is now. */
    public Card card() {
        return card;
    }
}
