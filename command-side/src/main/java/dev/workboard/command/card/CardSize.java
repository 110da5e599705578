package dev.workboard.command.card;

import dev.workboard.domain.Footprint;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import java.util.List;

/** Bounds the two lists that a card carries whole. Each of its other lists carries only its latest items. */
final class CardSize {
    private static final long LIST_BYTES = 4 << 20;

    private CardSize() {}

    static void refuseGrowthBeyondLimit(Card before, Card after) {
        check(after, before.records().attachments(), after.records().attachments(), "attachments. Delete some of them");
        check(after, before.records().attempts(), after.records().attempts(), "attempts. Go on with a new card");
    }

    private static void check(Card card, List<?> before, List<?> after, String kindAndRemedy) {
        if (after.size() > before.size() && Footprint.of(after) > LIST_BYTES) {
            throw new Refusal(
                    Refusal.Reason.CARD_TOO_LARGE,
                    card.describe() + " has no room beyond its " + before.size() + " " + kindAndRemedy + ".");
        }
    }
}
