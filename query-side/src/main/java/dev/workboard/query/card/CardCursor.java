package dev.workboard.query.card;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.query.Where;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A place in the order of cards, from which a next page goes on. */
final class CardCursor {
    private CardCursor() {}

    static String at(Card card) {
        return card.status().code() + ":" + card.position() + ":" + card.number();
    }

    /** Adds the condition that cards come after the cursor, if there is one. */
    static Where after(@Nullable String cursor, Where where) {
        if (cursor == null) {
            return where;
        }
        if (!cursor.matches("\\d{1,3}:\\d{1,18}:\\d{1,18}")) {
            throw Refusal.invalid(
                    "cursor", "The cursor is not a nextCursor of this search. Leave it out to start again.");
        }
        return where.andAll(
                "(status, position, number) > (?, ?, ?)",
                Arrays.stream(cursor.split(":")).map(Long::valueOf).toList());
    }
}
