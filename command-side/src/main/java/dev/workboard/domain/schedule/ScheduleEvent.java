package dev.workboard.domain.schedule;

import dev.workboard.domain.DomainEvent;
import dev.workboard.domain.FreeText;
import dev.workboard.domain.Retained;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.Status;

/** What can happen to a schedule. Each event stores when it is due next, so that no replay depends on the rules of time zones. */
public sealed interface ScheduleEvent extends DomainEvent {
    record ScheduleSet(@Retained String cron, @Retained String timeZone, Status status, Fields fields, long nextAt)
            implements ScheduleEvent {}

    record ScheduleFired(CardId cardId, long nextAt) implements ScheduleEvent {}

    /** It was due, and made no card. */
    record ScheduleSkipped(@FreeText String reason, long nextAt) implements ScheduleEvent {}

    /** It makes no card until it is set again. */
    record SchedulePaused() implements ScheduleEvent {}

    record ScheduleDeleted() implements ScheduleEvent {}
}
