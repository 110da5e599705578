package dev.workboard.domain.card;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the card is, and where it stands on the board. */
public sealed interface PlanEvent extends CardEvent {
    record CardCreated(long number, Status status, long position, Fields fields) implements PlanEvent {}

    /** A card that began elsewhere, whole. It is alone in its write, and first in its stream. */
    record CardImported(
            String source,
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

        /** The same, placed among the cards that are here. */
        public CardImported placed(long newNumber, long newPosition, Records newRecords) {
            return new CardImported(
                    source,
                    newNumber,
                    createdAt,
                    updatedAt,
                    status,
                    newPosition,
                    fields,
                    claim,
                    execution,
                    launch,
                    workerProtocol,
                    stale,
                    newRecords,
                    events);
        }
    }

    record CardEdited(Fields fields) implements PlanEvent {}

    /** A client's write that changed nothing. */
    record CardTouched() implements PlanEvent {}

    /** The only event that changes a card's status or position. */
    record CardMoved(Status from, Status to, @Nullable Long position) implements PlanEvent {}

    record CardSpecified(Comment.@Nullable Remark summary) implements PlanEvent {}

    record CardDecomposed(List<CardId> children) implements PlanEvent {}

    record CardPromoted(@Nullable Waiver waiver) implements PlanEvent {}

    record CardUnblocked() implements PlanEvent {}

    record FailuresReset() implements PlanEvent {}

    record CardArchived() implements PlanEvent {}

    record CardRestored() implements PlanEvent {}

    record CardDeleted() implements PlanEvent {}
}
