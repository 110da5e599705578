package dev.workboard.command.card;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Call;
import dev.workboard.domain.Actor;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.Lineage;
import dev.workboard.domain.card.LineageEvent;
import java.util.Comparator;
import java.util.Optional;

/** Bounds the cards that workers make, so that one person's card cannot lead to runs without end. */
final class FollowUps {
    private FollowUps() {}

    /** Counts a card that the caller is about to make, and returns its place in its line. It is empty unless the caller is a worker. */
    static Optional<LineageEvent.FollowUpMade> admit(Call call, Fields fields) {
        Call across = call.acrossBoards();
        return cardOfWorker(across)
                .filter(maker -> !isPartOfPlan(maker, fields))
                .map(maker -> {
                    Lineage line = Lineage.of(maker);
                    Card root = requireNonNullElse(across.findCard(line.root()), maker);
                    boolean waits = line.generation() >= Lineage.MOST_GENERATIONS
                            || Lineage.of(root).descendants() >= Lineage.MOST_DESCENDANTS;
                    if (!waits) {
                        CardWrite.of(across, root)
                                .add(new LineageEvent.FollowUpCounted())
                                .commit();
                    }
                    return new LineageEvent.FollowUpMade(root.id(), line.generation() + 1, waits);
                });
    }

    /** A worker on the Gateway has no key of its own, so it is known by the card that dispatch has claimed for it. */
    private static Optional<Card> cardOfWorker(Call call) {
        Actor actor = call.actor();
        if (actor.card() != null) {
            return Optional.ofNullable(call.findCard(new CardId(actor.card())));
        }
        return actor.type() != Actor.Type.AGENT
                ? Optional.empty()
                : call.cards(call.guards().cards().mayOccupy(actor.id())).stream()
                        .filter(Card::launched)
                        .max(Comparator.comparingInt(card -> Lineage.of(card).generation()));
    }

    /** The parts of a plan wait for a person's approval anyway, and are then that person's. */
    private static boolean isPartOfPlan(Card maker, Fields fields) {
        return maker.get(Field.PLAN) != null && maker.id().equals(fields.get(Field.PART_OF));
    }

    static void refuseRelease(Call call, Card before, Card after) {
        if (before.awaitsAdoption() && !after.awaitsAdoption() && call.actor().type() == Actor.Type.AGENT) {
            throw new Refusal(
                    Refusal.Reason.NOT_PERMITTED,
                    before.describe() + " cannot be moved by an agent. "
                            + Lineage.of(before).describeWait());
        }
    }
}
