package dev.workboard.domain.card;

import dev.workboard.domain.Retained;
import dev.workboard.domain.board.BoardId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The events that change what a card is and where it stands on the board. */
public sealed interface PlanEvent extends CardEvent {
    record CardCreated(long number, Status status, long position, Fields fields) implements PlanEvent {}

    /** A whole card from another system. It is the first event of its stream, and alone in its write. */
    record CardImported(
            @Retained String source,
            long number,
            long createdAt,
            long updatedAt,
            Status status,
            long position,
            Fields fields,
            @Nullable Claim claim,
            @Nullable Execution execution,
            @Nullable Launch launch,
            @Nullable WorkerProtocol workerProtocol,
            @Nullable Stale stale,
            Records records,
            List<RecentEvent> events)
            implements PlanEvent {

        /** Returns the same card with the number, position, fields and links that it gets in this log. */
        public CardImported placed(long newNumber, long newPosition, Fields newFields, Records newRecords) {
            return new CardImported(
                    source,
                    newNumber,
                    createdAt,
                    updatedAt,
                    status,
                    newPosition,
                    newFields,
                    claim,
                    execution,
                    launch,
                    workerProtocol,
                    stale,
                    newRecords,
                    events);
        }
    }

    /** Sets and clears the fields whose change has no event of its own. */
    record CardEdited(Fields fields) implements PlanEvent {}

    /** The card was given to an agent or, without an {@code agentId}, to nobody. */
    record CardAssigned(@Retained @Nullable String agentId) implements PlanEvent {}

    /** The card must not start before this time. Without a time, its date was removed. */
    record CardScheduled(@Nullable Long scheduledAt) implements PlanEvent {}

    /** Without {@code to}, the card no longer names a board, which puts it on the default one. */
    record CardMovedToBoard(BoardId from, @Nullable BoardId to) implements PlanEvent {}

    /** A client's write that changed nothing. */
    record CardTouched() implements PlanEvent {}

    /** The only event that changes a card's status or position. */
    record CardMoved(Status from, Status to, @Nullable Long position) implements PlanEvent {}

    /** The same write takes a ready card back to {@code todo}. It is ready again when it waits for no parent. */
    record ReadinessSuspended() implements PlanEvent {}

    /** A person has moved the card to the backlog, where it stays whatever its parents and date say. */
    record CardShelved() implements PlanEvent {}

    record CardSpecified(Comment.@Nullable Remark summary) implements PlanEvent {}

    record CardDecomposed(List<CardId> children) implements PlanEvent {}

    /** One of the card's parts has come, gone, changed or spent something. This is what they now come to. */
    record PartsCounted(Parts parts) implements PlanEvent {}

    /** The same write makes the card done, because its last part is. */
    record PartsFinished() implements PlanEvent {}

    record CardPromoted(@Nullable Waiver waiver) implements PlanEvent {}

    record CardUnblocked() implements PlanEvent {}

    record FailuresReset() implements PlanEvent {}

    /** A patch gives its own {@code archivedAt}. Without one, the card was archived at the time of the event. */
    record CardArchived(@Nullable Long archivedAt) implements PlanEvent {}

    /** The card left the archive, either by name or because a patch cleared its {@code archivedAt}. */
    record CardRestored(boolean byPatch) implements PlanEvent {}

    record CardDeleted() implements PlanEvent {}
}
