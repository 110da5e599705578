package dev.workboard.domain.rule;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.workboard.domain.Sha256;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Status;
import java.util.Comparator;
import java.util.List;

/**
 * A whole with its parts. A planner leaves the parts in the backlog, and a person then approves the plan, rejects it, or
 * has it revised.
 *
 * @param parts in the order of their creation, and without those that were archived unfinished
 */
public record Plan(Card whole, List<Card> parts) {
    public Plan {
        parts = parts.stream()
                .filter(part -> !part.archived() || part.status() == Status.DONE)
                .sorted(Comparator.comparingLong(Card::number))
                .toList();
    }

    /** Whether the card asks for a plan, and its planner has made no parts yet. */
    public static boolean isMissing(Card card) {
        return Boolean.TRUE.equals(card.get(Field.PLAN)) && card.parts().total() == 0 && !card.atGate();
    }

    /** Returns the parts that an approval starts. A part that somebody has moved back to the backlog is parked, and is not among them. */
    public List<Card> proposed() {
        return parts.stream()
                .filter(part -> part.status() == Status.BACKLOG && part.movedAt() == 0)
                .toList();
    }

    public boolean awaitsApproval() {
        return !whole.archived() && !proposed().isEmpty();
    }

    /** Returns the parts on which anybody has ever worked, even if they are waiting again. */
    public List<Card> started() {
        return parts.stream()
                .filter(part -> !part.status().settles()
                        || part.get(Field.STARTED_AT) != null
                        || part.hasOpenWork()
                        || part.change() != null
                        || part.parts().total() > 0)
                .toList();
    }

    /** Whether the planner made this part. Any other was a card of its own, which somebody has added to the plan. */
    public boolean madeByPlanner(Card part) {
        return whole.id().equals(part.get(Field.CREATED_BY)) && plannedIds().contains(part.id());
    }

    /** Tells this plan apart from the earlier and later plans of the same card. */
    public String version() {
        String ids = plannedIds().stream().map(CardId::value).collect(joining(" "));
        return Sha256.hex(ids.getBytes(UTF_8)).substring(0, 16);
    }

    private List<CardId> plannedIds() {
        return requireNonNullElse(whole.get(Field.CREATED_CARD_IDS), List.of());
    }
}
