package dev.workboard.domain.card;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A card's acceptance tests, and how they did on the branch before any change, once that has been tried. */
public record CardAcceptance(Acceptance tests, AcceptanceEvent.@Nullable AcceptanceTried trial) {
    static void apply(CardDraft card, AcceptanceEvent event) {
        if (event instanceof AcceptanceEvent.AcceptanceSet set) {
            card.acceptance = new CardAcceptance(set.acceptance(), null);
        } else if (event instanceof AcceptanceEvent.AcceptanceTried tried) {
            card.acceptance = new CardAcceptance(requireNonNull(card.acceptance).tests, tried);
        }
    }
}
