package dev.workboard.domain.schedule;

import dev.workboard.domain.StreamType;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Status;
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

    private static final long NEVER = Long.MAX_VALUE;

    /** The reason for which most firings are skipped. */
    public static final String LAST_CARD_OPEN = "Its last card was still open.";

    /** Whether a schedule whose last card this is makes no other. */
    public static boolean isHeldBy(@Nullable Card card) {
        return card != null && card.status() != Status.DONE && !card.archived();
    }

    public boolean isPaused() {
        return nextAt == NEVER;
    }

    public CronSchedule firings() {
        return CronSchedule.of(definition.cron(), definition.timeZone());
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
        if (before != null && event instanceof ScheduleEvent.SchedulePaused) {
            return new Schedule(id, before.definition, NEVER, before.lastCard, null);
        }
        return null;
    }
}
