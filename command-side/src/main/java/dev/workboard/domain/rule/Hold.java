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
        Refusal.Reason reason,
        String message,
        @Nullable CardId cardId,
        @Nullable Long until) {
    public Hold(Refusal.Reason reason, String message, @Nullable CardId cardId) {
        this(reason, message, cardId, null);
    }

    /** Returns a hold that ends by itself at this time. */
    public static Hold until(long time, Refusal.Reason reason, String message) {
        return new Hold(reason, message, null, time);
    }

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
