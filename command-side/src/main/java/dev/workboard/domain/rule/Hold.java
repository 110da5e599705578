package dev.workboard.domain.rule;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.CardId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something that keeps a card from moving or starting.
 *
 * @param cardId the other card that is the cause, if one is
 */
public record Hold(
        Refusal.Reason reason, String message, @Nullable CardId cardId) {
    public Hold(Refusal.Reason reason, String message) {
        this(reason, message, null);
    }

    /** Refuses for the first of the holds, if there is any. */
    public static void refuseAny(List<Hold> holds) {
        if (!holds.isEmpty()) {
            throw new Refusal(holds.get(0).reason, holds.get(0).message);
        }
    }
}
