package dev.workboard.command.schedule;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.CardPatch;
import dev.workboard.command.card.CreateCard;
import dev.workboard.domain.Values;
import dev.workboard.domain.schedule.Schedule;
import dev.workboard.domain.schedule.ScheduleEvent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes one card for a schedule that is due, however many firings it has missed, and answers whether it was due.
 * The card and the next time are one commit, so a firing happens once on any number of nodes.
 *
 * @param refusal why its card could not be made at the last try; the firing is then skipped
 */
public record FireSchedule(String id, @Nullable String refusal) implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        Schedule schedule = call.find(Schedule.STREAM, id);
        if (schedule == null || schedule.nextAt() > call.now()) {
            return false;
        }
        long nextAt = schedule.firings().after(call.now());
        String skipped = Values.or(
                refusal,
                Schedule.isHeldBy(schedule.lastCard() == null ? null : call.findCard(schedule.lastCard()))
                        ? Schedule.LAST_CARD_OPEN
                        : null);
        CardPatch card = CardPatch.of(schedule.definition().fields())
                .with(schedule.definition().status());
        call.write(
                Schedule.STREAM,
                id,
                List.of(
                        skipped != null
                                ? new ScheduleEvent.ScheduleSkipped(skipped, nextAt)
                                : new ScheduleEvent.ScheduleFired(
                                        new CreateCard(card, List.of())
                                                .run(call)
                                                .id(),
                                        nextAt)));
        return true;
    }
}
