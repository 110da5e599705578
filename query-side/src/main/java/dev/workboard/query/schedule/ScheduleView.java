package dev.workboard.query.schedule;

import static java.util.Objects.requireNonNull;

import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.domain.card.Priority;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.schedule.Schedule;
import dev.workboard.domain.schedule.ScheduleEvent;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A schedule with its next three firings, of which a paused one has none. */
public record ScheduleView(
        String id,
        String cron,
        String timeZone,
        Template card,
        @Nullable Long nextAt,
        @Nullable Boolean paused,
        List<Long> next,
        @Nullable CardId lastCardId,
        @Nullable String skipped) {
    private static final int SHOWN = 3;

    public record Template(
            String title,
            Status status,
            @Nullable String notes,
            @Nullable Priority priority,
            @Nullable List<String> labels,
            @Nullable String agentId,
            @Nullable BoardId boardId,
            @Nullable List<String> skills) {}

    public static ScheduleView of(Schedule schedule) {
        ScheduleEvent.ScheduleSet set = schedule.definition();
        Fields fields = set.fields();
        return new ScheduleView(
                schedule.id(),
                set.cron(),
                set.timeZone(),
                new Template(
                        requireNonNull(fields.get(Field.TITLE)),
                        set.status(),
                        fields.get(Field.NOTES),
                        fields.get(Field.PRIORITY),
                        fields.get(Field.LABELS),
                        fields.get(Field.AGENT_ID),
                        fields.get(Field.BOARD_ID),
                        fields.get(Field.SKILLS)),
                schedule.isPaused() ? null : schedule.nextAt(),
                schedule.isPaused() ? true : null,
                LongStream.iterate(schedule.nextAt(), schedule.firings()::after)
                        .limit(schedule.isPaused() ? 0 : SHOWN)
                        .boxed()
                        .toList(),
                schedule.lastCard(),
                schedule.skipped());
    }
}
