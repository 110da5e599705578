package dev.workboard.domain.card;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What people and the board's policy have directed about a card's work.
 *
 * @param messages the ids of the latest comments with which a person has steered its worker
 * @param unread how many of them, counted from the last, its present worker has not been shown
 * @param escalatedTo the agent that the policy has last given it to
 * @param reverts the landing that it undoes
 */
public record Guidance(
        List<String> messages,
        int unread,
        @Nullable String escalatedTo,
        GuidanceEvent.@Nullable RevertRequested reverts) {
    static final Guidance NONE = new Guidance(List.of(), 0, null, null);

    private static final int MESSAGES_KEPT = 10;

    public static Guidance of(Card card) {
        return requireNonNullElse(card.guidance(), NONE);
    }

    /** Returns the texts of the latest messages, oldest first. */
    public static List<String> latest(Card card, int count) {
        List<String> ids = Values.latest(of(card).messages, count);
        return card.records().comments().stream()
                .filter(comment -> ids.contains(comment.id()))
                .map(Comment::body)
                .toList();
    }

    static void apply(CardDraft card, GuidanceEvent event) {
        Guidance old = requireNonNullElse(card.guidance, NONE);
        if (event instanceof GuidanceEvent.WorkerSteered steered) {
            card.guidance = new Guidance(
                    Values.latest(Values.plus(old.messages, steered.commentId()), MESSAGES_KEPT),
                    old.unread + 1,
                    old.escalatedTo,
                    old.reverts);
        } else if (event instanceof GuidanceEvent.CardEscalated escalated) {
            card.guidance = new Guidance(old.messages, old.unread, escalated.to(), old.reverts);
            card.set(Field.FAILURE_COUNT, null);
            GateFold.renewRounds(card);
        } else if (event instanceof GuidanceEvent.RevertRequested revert) {
            card.guidance = new Guidance(old.messages, old.unread, old.escalatedTo, revert);
        } else {
            markRead(card);
        }
    }

    /** Whoever claims the card gets all messages in its context. */
    static void markRead(CardDraft card) {
        Guidance old = card.guidance;
        if (old != null) {
            card.guidance = new Guidance(old.messages, 0, old.escalatedTo, old.reverts);
        }
    }
}
