package dev.workboard.delivery.change;

import dev.workboard.domain.card.CardChange;

/** Is thrown for a fault that is the change's own, and returns it to its worker. */
final class UnusableChange extends Exception {
    final CardChange.ReturnCause why;

    UnusableChange(CardChange.ReturnCause why, String reason) {
        super(reason);
        this.why = why;
    }
}
