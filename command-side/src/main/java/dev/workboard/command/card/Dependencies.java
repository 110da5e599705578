package dev.workboard.command.card;

import dev.workboard.command.Call;
import dev.workboard.domain.Actor;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Comment;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Link;
import dev.workboard.domain.card.PlanEvent.ReadinessSuspended;
import dev.workboard.domain.card.RecordEvent.LinkAdded;
import dev.workboard.domain.card.RecordEvent.LinksRemoved;
import dev.workboard.domain.card.Records;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The rules for parents and children, and for settling: moving a waiting card to where its parents and date put it. */
public final class Dependencies {
    private Dependencies() {}

    /** Moves a waiting card to where its parents and date put it, in a write of its own if that is anywhere else. */
    public static Card settle(Call call, Card card) {
        Status settled = call.guards().cards().readiness(card).settled(call.now());
        CardWrite write = CardWrite.of(call, card).move(settled);
        if (card.status() == Status.READY && settled == Status.TODO && promotesItself(call, card)) {
            write.add(new ReadinessSuspended());
        }
        return write.commitIfChanged();
    }

    /** Settles what a write has unsettled, where the board promotes by itself: the card, and its children. It returns the card. */
    static Card settleAfter(Call call, @Nullable Card before, Card after) {
        if (before != null && (before.status() == Status.DONE) != (after.status() == Status.DONE)) {
            Call across = call.acrossBoards();
            across.cards(after.children()).forEach(child -> settleIfAutomatic(across, child));
        }
        return settleIfAutomatic(call, after);
    }

    private static Card settleIfAutomatic(Call call, Card card) {
        boolean mayWait = card.status().settles()
                && (!card.parents().isEmpty()
                        || card.get(Field.SCHEDULED_AT) != null
                        || card.get(Field.WAS_READY) != null);
        return mayWait && promotesItself(call, card) ? settle(call, card) : card;
    }

    private static boolean promotesItself(Call call, Card card) {
        return call.promotesItself(card.board());
    }

    /** Links both cards, and returns the child, settled. */
    static Card link(Call call, Card parent, Card child) {
        refuseCycle(call, parent, child);
        if ((child.status() == Status.RUNNING || child.status() == Status.BLOCKED) && promotesItself(call, child)) {
            return linkAndWait(call, parent, child);
        }
        refuseIfUnderWay(call, parent, child);
        addLink(call, parent, Link.Type.CHILD, child, parent.children());
        return settle(call, addLink(call, child, Link.Type.PARENT, parent, child.parents()));
    }

    /** Gives a parent to a card whose work has begun. If the parent is open, that work ends with no failure, and begins again after it. */
    private static Card linkAndWait(Call call, Card parent, Card child) {
        addLink(call, parent, Link.Type.CHILD, child, parent.children());
        Card linked = addLink(call, child, Link.Type.PARENT, parent, child.parents());
        if (parent.status() == Status.DONE || child.parents().contains(parent.id())) {
            return linked;
        }
        return setAside(call, CardWrite.of(call, linked), "It waits for its new parent " + parent.id() + ".")
                .commit();
    }

    /** Sends a card back to {@code todo}. Its own worker may exit in its own time, and any other is stopped. */
    static CardWrite setAside(Call call, CardWrite write, String why) {
        Card card = write.card();
        if (card.claim() != null
                && call.actor().type() == Actor.Type.AGENT
                && call.actor().id().equals(card.owner())) {
            write.add(new WorkEvent.ClaimReleased());
        } else if (card.hasOpenWork()) {
            write.add(new WorkEvent.CardReclaimed(new Comment.Remark(call.newId(), why)));
        }
        return write.move(Status.TODO);
    }

    private static void refuseCycle(Call call, Card parent, Card child) {
        if (parent.id().equals(child.id())) {
            throw new Refusal(Refusal.Reason.SELF_DEPENDENCY, "A card cannot depend on itself.");
        }
        if ((!child.children().isEmpty() || child.get(Field.PART_OF) != null)
                && call.guards().links().dependsOn(parent.id(), child.id())) {
            throw new Refusal(
                    Refusal.Reason.CYCLE,
                    "That would make a cycle: " + parent.describe() + " already depends on " + child.describe() + ".");
        }
    }

    private static void refuseIfUnderWay(Call call, Card parent, Card child) {
        if (child.hasOpenWork() || child.status() == Status.RUNNING || child.status() == Status.REVIEW) {
            throw new Refusal(
                    Refusal.Reason.CHILD_UNDER_WAY,
                    "Work on " + child.describe() + " has begun, so it cannot gain a parent. Reclaim it first.");
        }
        boolean parentsDone = parent.status() == Status.DONE
                && call.guards().cards().readiness(child).openParents().isEmpty();
        if (!child.status().settles() && !parentsDone) {
            throw new Refusal(
                    Refusal.Reason.CHILD_PAST_WAITING,
                    "The child is " + child.status() + ", so all its parents must be done. Move it to todo first.");
        }
    }

    private static Card addLink(Call call, Card card, Link.Type type, Card target, List<CardId> present) {
        CardWrite write = CardWrite.of(call, card);
        if (!present.contains(target.id())) {
            if (card.parents().size() + card.children().size() >= Records.LINKS) {
                throw new Refusal(
                        Refusal.Reason.TOO_MANY_LINKS,
                        card.describe() + " already has " + Records.LINKS
                                + " parents and children, which is the limit.");
            }
            write.add(new LinkAdded(new Link(call.newId(), type, call.now(), target.id(), null, null)));
        }
        return write.commit();
    }

    static Card removeLinks(Call call, Card card, Predicate<Link> unwanted) {
        List<String> ids =
                card.records().links().stream().filter(unwanted).map(Link::id).toList();
        return ids.isEmpty()
                ? card
                : CardWrite.of(call, card).add(new LinksRemoved(ids)).commit();
    }
}
