package dev.workboard.domain.card;

import static java.util.Objects.requireNonNullElse;

/**
 * A card's place in a line of cards that workers made.
 *
 * @param root the person's card with which the line began
 * @param generation 0 for that card, and 1 for those that its worker made
 * @param waits whether the card stays in the backlog until a person moves it
 * @param descendants how many cards descend from it, if it is the root
 */
public record Lineage(CardId root, int generation, boolean waits, int descendants) {
    public static final int MOST_GENERATIONS = 3;
    public static final int MOST_DESCENDANTS = 20;

    public static Lineage of(Card card) {
        return requireNonNullElse(card.lineage(), new Lineage(card.id(), 0, false, 0));
    }

    /** Says why a card waits. */
    public String describeWait() {
        return "A worker made it, and it is "
                + (generation > MOST_GENERATIONS
                        ? "more than " + MOST_GENERATIONS + " generations from"
                        : "beyond the " + MOST_DESCENDANTS + " cards that may come from")
                + " a person's card (" + root + "). It stays in the backlog until a person promotes or archives it.";
    }

    static void apply(CardDraft card, LineageEvent event) {
        card.lineage = event instanceof LineageEvent.FollowUpMade made
                ? new Lineage(made.root(), made.generation(), made.waits(), 0)
                : card.lineage == null ? new Lineage(card.id, 0, false, 1) : card.lineage.withOneMore();
    }

    private Lineage withOneMore() {
        return new Lineage(root, generation, waits, descendants + 1);
    }

    /** A card that a person has let out of the backlog is that person's, and begins a line of its own. */
    static void release(CardDraft card) {
        if (card.lineage != null && card.lineage.waits) {
            card.lineage = null;
        }
    }
}
