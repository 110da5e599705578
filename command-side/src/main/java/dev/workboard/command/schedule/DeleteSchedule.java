package dev.workboard.command.schedule;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.schedule.Schedule;
import dev.workboard.domain.schedule.ScheduleEvent;
import java.util.List;

/** Deletes a schedule, and answers whether there was one. Its cards stay. */
public record DeleteSchedule(String id) implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        if (call.find(Schedule.STREAM, id) == null) {
            return false;
        }
        call.write(Schedule.STREAM, id, List.of(new ScheduleEvent.ScheduleDeleted()));
        return true;
    }
}
