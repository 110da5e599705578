package dev.workboard.command.schedule;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.CardPatch;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.schedule.Schedule;
import dev.workboard.domain.schedule.ScheduleEvent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Changes some of a schedule, pauses it or resumes it. What is not given stays, and firings that fell into a pause are not made up. */
public record UpdateSchedule(
        String id,
        @Nullable String cron,
        @Nullable String timeZone,
        Fields card,
        @Nullable Boolean paused) implements Command<Schedule> {
    @Override
    public Schedule run(Call call) {
        Schedule before = call.find(Schedule.STREAM, id);
        if (before == null) {
            throw Refusal.invalid("id", "There is no schedule " + id + ".");
        }
        ScheduleEvent.ScheduleSet old = before.definition();
        Schedule after = new SetSchedule(
                        id,
                        requireNonNullElse(cron, old.cron()),
                        requireNonNullElse(timeZone, old.timeZone()),
                        CardPatch.of(old.fields().apply(card)).with(old.status()))
                .run(call);
        return requireNonNullElse(paused, before.isPaused())
                ? requireNonNull(call.write(Schedule.STREAM, id, List.of(new ScheduleEvent.SchedulePaused())))
                : after;
    }
}
