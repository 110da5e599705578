package dev.workboard.query.card;

import dev.workboard.domain.card.Card;
import org.jspecify.annotations.Nullable;

/** How many parts a card has, and how many of them are done. */
public record PartsView(int total, int done) {
    static @Nullable PartsView of(Card card) {
        return card.parts().total() == 0
                ? null
                : new PartsView(card.parts().total(), card.parts().done());
    }
}
