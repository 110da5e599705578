package dev.workboard.domain.card;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the card is, and where it stands on the board. */
public sealed interface PlanEvent extends CardEvent {
    record CardCreated(long number, Status status, long position, Fields fields) implements PlanEvent {}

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
