package dev.workboard.domain.card;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Values;
import dev.workboard.domain.card.PlanEvent.CardArchived;
import dev.workboard.domain.card.PlanEvent.CardCreated;
import dev.workboard.domain.card.PlanEvent.CardDecomposed;
import dev.workboard.domain.card.PlanEvent.CardEdited;
import dev.workboard.domain.card.PlanEvent.CardMoved;
import dev.workboard.domain.card.PlanEvent.CardPromoted;
import dev.workboard.domain.card.PlanEvent.CardRestored;
import dev.workboard.domain.card.PlanEvent.CardSpecified;
import dev.workboard.domain.card.PlanEvent.CardTouched;
import dev.workboard.domain.card.PlanEvent.CardUnblocked;
import dev.workboard.domain.card.PlanEvent.FailuresReset;

/** What each {@link PlanEvent} does to a card. */
final class PlanFold {
    private PlanFold() {}

    static void apply(CardDraft card, PlanEvent event) {
        if (event instanceof CardCreated created) {
            card.number = created.number();
            card.position = created.position();
            enter(card, created.status());
            card.fields = card.fields.apply(created.fields());
        } else if (event instanceof CardEdited
                || event instanceof PlanEvent.CardAssigned
                || event instanceof PlanEvent.CardScheduled
                || event instanceof PlanEvent.CardMovedToBoard) {
            Fields patch = FieldEvents.patchOf(event);
            card.fields = card.fields.apply(patch);
            if (patch.get(Field.SCHEDULED_AT) != null) {
                card.waiver = null;
            }
        } else if (event instanceof CardMoved moved) {
            card.position = requireNonNullElse(moved.position(), card.position);
            if (moved.to() != card.status) {
                enter(card, moved.to());
                card.movedAt = card.at;
                Lineage.release(card);
            }
        } else if (event instanceof CardSpecified specified) {
            card.summarise(specified.summary());
        } else if (event instanceof CardPromoted promoted) {
            card.waiver = Values.or(promoted.waiver(), card.waiver);
            card.stale = null;
            card.resolve(Finding.Kind.STRANDED_READY, Finding.Kind.BLOCKED_TOO_LONG);
        } else if (event instanceof PlanEvent.ReadinessSuspended) {
            card.set(Field.WAS_READY, true);
        } else if (event instanceof PlanEvent.CardShelved) {
            card.set(Field.SHELVED, true);
        } else if (event instanceof CardUnblocked) {
            card.stale = null;
            card.resolve(Finding.Kind.BLOCKED_TOO_LONG);
        } else if (event instanceof FailuresReset) {
            card.set(Field.FAILURE_COUNT, null);
            card.resolve(Finding.Kind.BLOCKED_TOO_LONG, Finding.Kind.REPEATED_FAILURES);
        } else if (event instanceof CardArchived archived) {
            card.set(Field.ARCHIVED_AT, requireNonNullElse(archived.archivedAt(), card.at));
        } else if (event instanceof CardRestored) {
            card.set(Field.ARCHIVED_AT, null);
        } else if (event instanceof PlanEvent.PartsCounted counted) {
            card.set(Field.PARTS, counted.parts().equals(Parts.NONE) ? null : counted.parts());
        } else if (!(event instanceof CardTouched
                || event instanceof PlanEvent.PartsFinished
                || event instanceof CardDecomposed)) {
            throw CardFold.unknown(event);
        }
    }

    private static void enter(CardDraft card, Status status) {
        card.status = status;
        card.set(Field.COMPLETED_AT, status == Status.DONE ? card.at : null);
        card.set(Field.LIFECYCLE_SOURCE_AT, null);
        card.set(Field.WAS_READY, null);
        card.set(Field.SHELVED, null);
        card.runs = card.runs.waitingFor(null, null);
        if (status != Status.REVIEW) {
            GateFold.leaveReview(card);
        }
        if (status == Status.RUNNING) {
            card.fields = card.fields.withDefault(Field.STARTED_AT, card.at);
        }
        if (status == Status.SCHEDULED && card.waiver != null) {
            card.waiver = new Waiver(card.waiver.parents(), false);
        }
    }
}
