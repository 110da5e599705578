package dev.workboard.command.schedule;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.CardPatch;
import dev.workboard.command.card.CreateCard;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.schedule.CronSchedule;
import dev.workboard.domain.schedule.Schedule;
import dev.workboard.domain.schedule.ScheduleEvent;
import java.util.List;

/** Stores a schedule, or replaces one. A firing that is due stays due unless the times change. */
public record SetSchedule(String id, String cron, String timeZone, CardPatch card) implements Command<Schedule> {
    @Override
    public Schedule run(Call call) {
        Fields fields = new CreateCard(card, List.of()).fields();
        if (fields.get(Field.IDEMPOTENCY_KEY) != null || fields.get(Field.SCHEDULED_AT) != null) {
            throw Refusal.invalid("card", "A schedule's card can have no idempotencyKey and no scheduledAt.");
        }
        call.requireCardsBoard(requireNonNullElse(fields.get(Field.BOARD_ID), BoardId.DEFAULT));
        Schedule before = call.find(Schedule.STREAM, id);
        boolean sameTimes = before != null
                && !before.isPaused()
                && before.definition().cron().equals(cron)
                && before.definition().timeZone().equals(timeZone);
        long nextAt = sameTimes
                ? requireNonNull(before).nextAt()
                : CronSchedule.of(cron, timeZone).after(call.now());
        return requireNonNull(call.write(
                Schedule.STREAM,
                id,
                List.of(new ScheduleEvent.ScheduleSet(
                        cron, timeZone, requireNonNullElse(card.status(), Status.READY), fields, nextAt))));
    }
}
