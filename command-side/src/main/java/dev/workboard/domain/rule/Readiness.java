package dev.workboard.domain.rule;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.Waiver;
import dev.workboard.domain.card.WorkerProtocol;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * What a card's parents and date allow.
 *
 * @param openParents its parents that are not done
 * @param archivedParents those of them that are archived
 */
public record Readiness(Card card, List<CardId> openParents, List<CardId> archivedParents) {

    /** The open parents that no forced promotion has lifted. */
    public List<CardId> awaited() {
        Waiver waiver = card.waiver();
        return waiver == null ? openParents : Values.without(openParents, waiver.parents()::contains);
    }

    /** The card's date, or 0 if it has none or a forced promotion has lifted it. */
    public long notBefore() {
        long date = card.waiver() != null && card.waiver().date()
                ? 0
                : requireNonNullElse(card.get(Field.SCHEDULED_AT), 0L);
        return Math.max(date, requireNonNullElse(card.runs().retryAt(), 0L));
    }

    /** The status to which the card's parents and date would move it at this time. Such a move is called settling. */
    public Status settled(long now) {
        if (card.archived()
                || card.awaitsAdoption()
                || !card.status().settles()
                || parked(card.status())
                || card.get(Field.SHELVED) != null) {
            return card.status();
        }
        if (notBefore() > now) {
            return Status.SCHEDULED;
        }
        if (!awaited().isEmpty()) {
            return Status.TODO;
        }
        boolean waited =
                card.status() == Status.SCHEDULED || !card.parents().isEmpty() || card.get(Field.WAS_READY) != null;
        return waited ? Status.READY : card.status();
    }

    /** What keeps the card from going from one status to another. */
    public List<Hold> holds(Status from, Status to, long now) {
        List<Hold> holds = new ArrayList<>();
        boolean active = to == Status.READY || to == Status.RUNNING || to == Status.REVIEW;
        if (active || to == Status.DONE) {
            awaited().forEach(parent -> holds.add(waitFor(parent)));
        }
        if (to == Status.DONE && from != Status.DONE && card.parts().open() > 0) {
            holds.add(wholeHold(card));
        }
        Long retryAt = card.runs().retryAt();
        if (active && retryAt != null && retryAt > now) {
            holds.add(Hold.until(
                    retryAt,
                    Refusal.Reason.SCHEDULED,
                    "The card has failed, and is tried again at " + Instant.ofEpochMilli(retryAt)
                            + ". Wait, or promote it with force."));
        } else if (active && notBefore() > now) {
            holds.add(new Hold(
                    Refusal.Reason.SCHEDULED,
                    "The card is scheduled for " + Instant.ofEpochMilli(notBefore())
                            + ". Wait, clear scheduledAt, or promote it with force."));
        } else if (active && parked(from)) {
            holds.add(new Hold(
                    Refusal.Reason.SCHEDULED,
                    "The card is scheduled without a date. Move it to todo first, or promote it with force."));
        }
        return holds;
    }

    public static Hold wholeHold(Card whole) {
        return new Hold(
                Refusal.Reason.HAS_PARTS,
                "The card's work lies in its parts, and it is done when they are: "
                        + whole.parts().done() + " of " + whole.parts().total()
                        + " so far. If you hold it, release it.");
    }

    private Hold waitFor(CardId parent) {
        String advice = archivedParents.contains(parent)
                ? "is archived and not done, so nobody will start it. Restore the parent, unlink it, or promote this card with force."
                : "is not done. Finish the parent first, or promote this card with force.";
        return new Hold(
                Refusal.Reason.PARENT_NOT_DONE,
                "The card waits for its parent " + parent + ", which " + advice,
                parent);
    }

    /** The holds that a forced promotion would lift now. */
    public Waiver waiver(long now) {
        return new Waiver(openParents, requireNonNullElse(card.get(Field.SCHEDULED_AT), 0L) > now);
    }

    /** Whether the card is scheduled without a date, which means that it waits until a person moves it. */
    private boolean parked(Status status) {
        return status == Status.SCHEDULED
                && card.get(Field.SCHEDULED_AT) == null
                && card.runs().retryAt() == null;
    }

    public static boolean awaitsOrchestrator(Card card) {
        return card.status() == Status.TRIAGE
                && !card.archived()
                && (card.workerProtocol() == null || card.workerProtocol().state() != WorkerProtocol.State.IDLE);
    }
}
