package dev.workboard.domain.schedule;

import dev.workboard.domain.StreamType;
import dev.workboard.domain.card.CardId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A card that is made again and again.
 *
 * @param skipped why its latest firing made no card, if it made none
 */
public record Schedule(
        String id,
        ScheduleEvent.ScheduleSet definition,
        long nextAt,
        @Nullable CardId lastCard,
        @Nullable String skipped) {
    public static final StreamType<Schedule, ScheduleEvent> STREAM =
            new StreamType<>("schedule", Schedule.class, ScheduleEvent.class, Schedule::fold);

    public Firings firings() {
        return Firings.of(definition.cron(), definition.timeZone());
    }

    private static @Nullable Schedule fold(String id, @Nullable Schedule before, List<ScheduleEvent> write, long at) {
        ScheduleEvent event = write.get(0);
        if (event instanceof ScheduleEvent.ScheduleSet set) {
            return new Schedule(id, set, set.nextAt(), before == null ? null : before.lastCard, null);
        }
        if (before != null && event instanceof ScheduleEvent.ScheduleFired fired) {
            return new Schedule(id, before.definition, fired.nextAt(), fired.cardId(), null);
        }
        if (before != null && event instanceof ScheduleEvent.ScheduleSkipped skipped) {
            return new Schedule(id, before.definition, skipped.nextAt(), before.lastCard, skipped.reason());
        }
        return null;
    }
}
