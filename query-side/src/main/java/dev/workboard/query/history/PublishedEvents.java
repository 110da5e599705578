package dev.workboard.query.history;

import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.card.FieldEvents;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.PlanEvent;
import dev.workboard.domain.card.PlanEvent.CardEdited;
import dev.workboard.log.Ends;
import dev.workboard.log.Entry;
import dev.workboard.log.LogTables;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Turns stored events into the events that clients read. The stored shapes may change from version to version; the
 * published ones may only gain properties.
 *
 * <p>The log splits a patch into events such as {@code CardAssigned}, while clients rely on finding the whole patch in one
 * {@code CardEdited}. So the last event of a patch is published as that {@code CardEdited}, with all the patch's fields.
 */
final class PublishedEvents {
    private static final String EDITED = "CardEdited";

    /** The stored types that may be published as a {@code CardEdited}. */
    private static final Set<String> OF_PATCHES =
            Set.of(EDITED, "CardAssigned", "CardScheduled", "CardMovedToBoard", "CardArchived", "CardRestored");

    private record Edited(Fields fields) {}

    private final LogTables log;

    PublishedEvents(LogTables log) {
        this.log = log;
    }

    /** Whether a row of this stored type can pass a filter of types. It spares reading the payloads of the others. */
    static boolean mayPass(String storedType, List<String> types) {
        return types.isEmpty()
                || types.contains(storedType)
                || (types.contains(EDITED) && OF_PATCHES.contains(storedType));
    }

    /** The event as a history or an unfiltered feed shows it. */
    EventView of(Entry entry) {
        if (!endsPatch(entry)) {
            return underItsOwnType(entry);
        }
        String stored = entry.envelope().type();
        return EventView.of(
                entry.envelope(), EDITED, stored.equals(EDITED) ? null : stored, new Edited(wholePatch(entry)));
    }

    /** The event under one of these types, if it has one of them. No types stand for all. */
    Optional<EventView> of(Entry entry, List<String> types) {
        return Optional.of(of(entry))
                .filter(event -> types.isEmpty() || types.contains(event.type()))
                .or(() -> Optional.of(underItsOwnType(entry)).filter(event -> types.contains(event.type())));
    }

    private static EventView underItsOwnType(Entry entry) {
        return EventView.of(entry.envelope(), entry.envelope().type(), null, data(entry.event()));
    }

    /** An event is published in the shape of its record, unless it has a case here. */
    private static Object data(DomainEvent event) {
        return event instanceof PlanEvent.CardRestored ? Map.of() : event;
    }

    private boolean endsPatch(Entry entry) {
        if (entry.event() instanceof CardEdited) {
            return true;
        }
        return isOfPatch(entry)
                && (entry.envelope().ends() != Ends.NOTHING
                        || log.at(entry.envelope().position() + 1)
                                .filter(PublishedEvents::isOfPatch)
                                .isEmpty());
    }

    /** Joins the fields of a patch's last event with those of the events before it in the same write. */
    private Fields wholePatch(Entry last) {
        return log.at(last.envelope().position() - 1)
                .filter(before -> before.envelope().ends() == Ends.NOTHING
                        && isOfPatch(before)
                        && !(before.event() instanceof CardEdited))
                .map(this::wholePatch)
                .orElse(Fields.NONE)
                .followedBy(FieldEvents.patchOf(last.event()));
    }

    private static boolean isOfPatch(Entry entry) {
        return !FieldEvents.patchOf(entry.event()).isEmpty();
    }
}
