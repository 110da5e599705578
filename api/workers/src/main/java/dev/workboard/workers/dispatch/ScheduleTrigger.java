package dev.workboard.workers.dispatch;

import dev.workboard.command.Writer;
import dev.workboard.command.schedule.FireSchedule;
import dev.workboard.domain.Actor;
import dev.workboard.domain.Refusal;
import dev.workboard.query.bus.Queries;
import dev.workboard.query.schedule.FindDueSchedules;
import dev.workboard.query.schedule.FindNextFiring;
import java.util.concurrent.CompletionException;

/** Fires the schedules that are due.  */
record ScheduleTrigger(Queries queries, Writer writer) {
    long nextDueAt() {
        return queries.ask(new FindNextFiring()).join().orElse(Long.MAX_VALUE);
    }

    void fireDue() {
        for (String id : queries.ask(new FindDueSchedules()).join()) {
            Actor actor = Actor.system("schedule:" + id);
            try {
                writer.send(new FireSchedule(id, null), actor).join();
            } catch (CompletionException e) {
                if (!(e.getCause() instanceof Refusal refusal)) {
                    throw e;
                }
                writer.send(new FireSchedule(id, refusal.getMessage()), actor).join();
            }
        }
    }
}
