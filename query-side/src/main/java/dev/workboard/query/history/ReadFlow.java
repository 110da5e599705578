package dev.workboard.query.history;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.Status;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import dev.workboard.query.Where;
import dev.workboard.sql.Sql;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** For each UTC day: the cards in each status at its end, how many were finished, and how long those took from their start. */
public record ReadFlow(
        @Nullable BoardId board,
        @Nullable Long from,
        @Nullable Long to) implements Query<List<ReadFlow.Day>> {
    private static final long DAY = Duration.ofDays(1).toMillis();
    private static final int DEFAULT_DAYS = 30;
    private static final int MAX_DAYS = 3660;

    public record Day(
            String day,
            Map<Status, Long> byStatus,
            int finished,
            @Nullable Percentiles cycleTimeMs) {}

    /** Percentiles by the nearest-rank method. */
    public record Percentiles(long p50, long p85, long p95) {
        static Percentiles of(List<Long> sorted) {
            IntToLongFunction at = percent -> sorted.get((sorted.size() * percent + 99) / 100 - 1);
            return new Percentiles(at.applyAsLong(50), at.applyAsLong(85), at.applyAsLong(95));
        }
    }

    @Override
    public List<Day> run(Lookup views) {
        long last = requireNonNullElse(to, views.now()) / DAY;
        long first = from != null ? from / DAY : Math.max(last - DEFAULT_DAYS + 1, Math.min(last, firstDay(views)));
        if (first > last || last - first >= MAX_DAYS) {
            throw Refusal.invalid("from", "from must not be after to, nor more than " + MAX_DAYS + " days before it.");
        }
        Map<Status, Long> counts = new EnumMap<>(Status.class);
        List<Day> days = new ArrayList<>();
        for (long day = first; day <= last; day++) {
            Where changes = new Where()
                    .andAll("day BETWEEN ? AND ?", List.of(day == first ? 0 : day, day))
                    .and("board = ?", board);
            views.sql()
                    .each(
                            "SELECT status, sum(change) FROM flow" + changes + "GROUP BY status",
                            row -> Map.entry(Status.ofCode(row.getInt(1)), row.getLong(2)),
                            change -> counts.merge(change.getKey(), change.getValue(), Long::sum),
                            changes.arguments());
            counts.values().removeIf(count -> count == 0);
            Where finishes = new Where().and("day = ?", day).and("board = ?", board);
            List<Long> cycles = views.sql()
                    .list(
                            "SELECT cycle_ms FROM finishes" + finishes + "ORDER BY cycle_ms",
                            row -> row.getLong(1),
                            finishes.arguments());
            days.add(new Day(
                    LocalDate.ofEpochDay(day).toString(),
                    new TreeMap<>(counts),
                    cycles.size(),
                    cycles.isEmpty() ? null : Percentiles.of(cycles)));
        }
        return days;
    }

    private static long firstDay(Lookup views) {
        return views.sql()
                .first(
                        "SELECT min(day) FROM (SELECT min(day) AS day FROM flow UNION ALL SELECT min(day) FROM finishes)",
                        row -> requireNonNullElse(Sql.optionalLong(row, 1), Long.MAX_VALUE))
                .orElseThrow();
    }
}
