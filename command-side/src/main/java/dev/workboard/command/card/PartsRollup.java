package dev.workboard.command.card;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Call;
import dev.workboard.domain.Actor;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.board.Policy;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Parts;
import dev.workboard.domain.card.PlanEvent;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent;
import dev.workboard.domain.rule.Plan;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rules for a card that has parts: it counts them, is done when the last one is, and is open again when one is. */
public final class PartsRollup {
    /** A change is passed up through this many wholes at most. */
    private static final int DEEPEST = 20;

    private PartsRollup() {}

    /** Refuses a write that makes a card part of a whole to which it cannot belong. */
    static void check(Call call, @Nullable Card before, Card after) {
        CardId id = after.get(Field.PART_OF);
        boolean joins = before == null || !Objects.equals(id, before.get(Field.PART_OF));
        if (id == null || (!joins && requireNonNull(before).board().equals(after.board()))) {
            return;
        }
        Card whole = joins ? call.card(id) : call.acrossBoards().card(id);
        if (joins && call.guards().links().dependsOn(after.id(), id)) {
            throw new Refusal(
                    Refusal.Reason.CYCLE,
                    "That would make a cycle: " + after.describe() + " already waits for " + whole.describe()
                            + ", or is that card.");
        }
        if (whole.acceptance() != null) {
            throw new Refusal(
                    Refusal.Reason.GATED,
                    whole.describe()
                            + " has acceptance tests, which its own change must pass, so it cannot have parts.");
        }
        if (depthOf(call.acrossBoards(), whole) >= DEEPEST) {
            throw Refusal.invalid("partOf", "Parts can be nested " + DEEPEST + " deep.");
        }
        if (!whole.board().equals(after.board())
                && Policy.gates(call.acrossBoards().policy(whole.board()))) {
            throw new Refusal(
                    Refusal.Reason.GATED, "The epic is on a gated board, so its parts must be on that board too.");
        }
    }

    /** An agent ends its work on a plan by making parts, and cannot hand in anything else in their place. */
    static void refuseToFinishWithoutPlan(Call call, Card card) {
        if (call.actor().type() == Actor.Type.AGENT && Plan.isMissing(card)) {
            throw new Refusal(
                    Refusal.Reason.NO_PLAN,
                    "The card asks for a plan, and has no parts. Decompose it, or block it if it cannot be planned.");
        }
    }

    private static long depthOf(Call call, Card card) {
        return Stream.iterate(
                        card,
                        Objects::nonNull,
                        part -> Optional.ofNullable(part.get(Field.PART_OF))
                                .map(call::findCard)
                                .orElse(null))
                .limit(DEEPEST)
                .count();
    }

    /** Brings the wholes that a card has left, joined or changed in line with it. */
    static void follow(Call call, @Nullable Card before, @Nullable Card after) {
        CardId left = before == null ? null : before.get(Field.PART_OF);
        CardId joined = after == null ? null : after.get(Field.PART_OF);
        Parts was = left == null ? Parts.NONE : Parts.shareOf(requireNonNull(before));
        Parts is = joined == null ? Parts.NONE : Parts.shareOf(requireNonNull(after));
        if (left != null && !left.equals(joined)) {
            recount(call.acrossBoards(), left, was, Parts.NONE);
        }
        if (joined != null) {
            recount(call.acrossBoards(), joined, joined.equals(left) ? was : Parts.NONE, is);
        }
    }

    private static void recount(Call call, CardId id, Parts was, Parts is) {
        Card whole = was.equals(is) ? null : call.findCard(id);
        if (whole == null) {
            return;
        }
        Parts parts = whole.parts().minus(was).plus(is);
        CardWrite write = CardWrite.of(call, whole).add(new PlanEvent.PartsCounted(parts));
        if (whole.status() == Status.DONE && is.open() > was.open()) {
            write.move(Status.TODO);
        } else if (whole.status() != Status.DONE
                && parts.open() == 0
                && parts.done() > 0
                && was.open() > is.open()
                && !whole.atGate()) {
            write.add(new PlanEvent.PartsFinished())
                    .move(Status.DONE)
                    .add(new WorkEvent.CardCompleted(null, write.notification()));
        }
        write.commit();
    }

    /** Counts imported parts, and leaves their whole in the status that it came with. */
    public static void countImported(Call call, CardId whole, Parts imported) {
        CardWrite.of(call, call.card(whole))
                .add(new PlanEvent.PartsCounted(call.card(whole).parts().plus(imported)))
                .commit();
    }
}
