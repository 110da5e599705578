package dev.workboard.domain.card;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.PlanEvent.CardArchived;
import dev.workboard.domain.card.PlanEvent.CardAssigned;
import dev.workboard.domain.card.PlanEvent.CardEdited;
import dev.workboard.domain.card.PlanEvent.CardMovedToBoard;
import dev.workboard.domain.card.PlanEvent.CardRestored;
import dev.workboard.domain.card.PlanEvent.CardScheduled;
import java.util.ArrayList;
import java.util.List;

/** Translates between a patch of a card's fields and the events that say what it means, in both directions. */
public final class FieldEvents {
    private FieldEvents() {}

    /** The events for all that the patch changes: first those with a meaning of their own, then one for the rest. */
    public static List<CardEvent> of(Card card, Fields patch) {
        Fields rest = card.fields().changedBy(patch);
        List<CardEvent> events = new ArrayList<>();
        if (rest.mentions(Field.AGENT_ID)) {
            events.add(new CardAssigned(rest.get(Field.AGENT_ID)));
            rest = rest.without(Field.AGENT_ID);
        }
        if (rest.mentions(Field.SCHEDULED_AT)) {
            events.add(new CardScheduled(rest.get(Field.SCHEDULED_AT)));
            rest = rest.without(Field.SCHEDULED_AT);
        }
        BoardId board = rest.get(Field.BOARD_ID);
        if (rest.mentions(Field.BOARD_ID) && !card.board().equals(requireNonNullElse(board, BoardId.DEFAULT))) {
            events.add(new CardMovedToBoard(card.board(), board));
            rest = rest.without(Field.BOARD_ID);
        }
        Long archivedAt = rest.get(Field.ARCHIVED_AT);
        if (rest.mentions(Field.ARCHIVED_AT) && card.archived() != (archivedAt != null)) {
            events.add(archivedAt != null ? new CardArchived(archivedAt) : new CardRestored(true));
            rest = rest.without(Field.ARCHIVED_AT);
        }
        if (!rest.isEmpty()) {
            events.add(new CardEdited(rest));
        }
        return events;
    }

    /** The part of a patch that the event records. It is empty if no patch causes such an event. */
    public static Fields patchOf(DomainEvent event) {
        if (event instanceof CardEdited edited) {
            return edited.fields();
        } else if (event instanceof CardAssigned assigned) {
            return Fields.NONE.with(Field.AGENT_ID, assigned.agentId());
        } else if (event instanceof CardScheduled scheduled) {
            return Fields.NONE.with(Field.SCHEDULED_AT, scheduled.scheduledAt());
        } else if (event instanceof CardMovedToBoard moved) {
            return Fields.NONE.with(Field.BOARD_ID, moved.to());
        } else if (event instanceof CardArchived archived) {
            return Fields.NONE.withDefault(Field.ARCHIVED_AT, archived.archivedAt());
        } else if (event instanceof CardRestored restored && restored.byPatch()) {
            return Fields.NONE.with(Field.ARCHIVED_AT, null);
        }
        return Fields.NONE;
    }
}
