package dev.workboard.query.usage;

import dev.workboard.domain.Dollars;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import dev.workboard.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Compares agents, models or labels by what has come of their cards since a time. An agent's own runs on a card count as its cost, and so do all other
 * runs on it, such as reviews, if that agent had the card last.
 */
public record ReadScorecard(Grouping by, @Nullable BoardId board, long since)
        implements Query<ReadScorecard.Scorecard> {
    private static final int MOST_ROWS = 200;
    private static final int SMALL_SAMPLE = 10;
    private static final int FLAKY_CHECKS_READ = 500;
    private static final int FLAKY_TESTS_SHOWN = 10;

    public enum Grouping {
        AGENT,
        MODEL,
        LABEL
    }

    /**
     * The key is absent where the model is not known, or the card has no label.
     *
     * @param firstTry how many of the landed cards had no failed run, and were not returned for a fault of their own
     * @param abandoned how many were blocked, escalated, finished by a person, archived or deleted instead
     * @param medianMs from a landed card's first start to its landing
     * @param smallSample whether it has too few cards for the figures to mean much
     */
    public record Row(
            @Nullable String key,
            long landed,
            long firstTry,
            long abandoned,
            long reverted,
            @Nullable Double costUsd,
            @Nullable Double costPerLandedUsd,
            @Nullable Long medianMs,
            boolean smallSample) {}

    /** {@code test} is absent for a check that writes no report of its tests. */
    public record FlakyTest(String check, @Nullable String test, long times) {}

    public record Scorecard(List<Row> rows, List<FlakyTest> flakyTests, boolean hasMore) {}

    @Override
    public Scorecard run(Lookup views) {
        String key = switch (by) {
            case AGENT -> "r.agent";
            case MODEL ->
                "coalesce(r.model, (SELECT max(model) FROM usage u WHERE u.card = r.card AND u.agent = r.agent))";
            case LABEL -> "l.label";
        };
        List<Row> rows = views.sql()
                .list(
                        """
                        WITH counted AS (
                          SELECT %s AS key, landed, first_try, reverted, duration_ms,
                            (SELECT sum(cost_micros) FROM usage u WHERE u.card = r.card AND (u.agent = r.agent OR (
                              r.position = (SELECT max(position) FROM results o WHERE o.card = r.card)
                              AND NOT EXISTS (SELECT 1 FROM results o WHERE o.card = r.card AND o.agent = u.agent)))) AS cost
                          FROM results r %s WHERE at >= ? AND board = coalesce(?, board)),
                        ranked AS (
                          SELECT *, row_number() OVER (PARTITION BY key, landed ORDER BY duration_ms) AS place, count(*) OVER (PARTITION BY key, landed) AS peers
                          FROM counted)
                        SELECT key, sum(landed), sum(first_try), sum(1 - landed), sum(reverted), sum(cost),
                          CAST(avg(duration_ms) FILTER (WHERE landed AND place IN ((peers + 1) / 2, (peers + 2) / 2)) AS INTEGER)
                        FROM ranked GROUP BY key ORDER BY 2 DESC, 4 DESC, key LIMIT ?""".formatted(key, by == Grouping.LABEL ? "LEFT JOIN card_labels l ON l.card = r.card" : ""),
                        ReadScorecard::rowOf,
                        since,
                        board == null ? null : board.value(),
                        MOST_ROWS + 1);
        return new Scorecard(rows.stream().limit(MOST_ROWS).toList(), flakyTests(views), rows.size() > MOST_ROWS);
    }

    private static Row rowOf(ResultSet row) throws SQLException {
        long landed = row.getLong(2);
        Long cost = Sql.optionalLong(row, 6);
        return new Row(
                row.getString(1),
                landed,
                row.getLong(3),
                row.getLong(4),
                row.getLong(5),
                Dollars.of(cost),
                cost == null || landed == 0 ? null : Dollars.of(cost / landed),
                Sql.optionalLong(row, 7),
                landed + row.getLong(4) < SMALL_SAMPLE);
    }

    private List<FlakyTest> flakyTests(Lookup views) {
        Map<FlakyTest, Long> times = new HashMap<>();
        for (Map.Entry<Long, CardId> found : views.sql()
                .list(
                        "SELECT position, card FROM flaky_checks WHERE at >= ? AND board = coalesce(?, board) ORDER BY position DESC LIMIT ?",
                        row -> Map.entry(row.getLong(1), new CardId(row.getString(2))),
                        since,
                        board == null ? null : board.value(),
                        FLAKY_CHECKS_READ)) {
            CheckResult check = ((GateEvent.CheckRan) views.logOf(found.getValue())
                            .read(log -> log.at(found.getKey()))
                            .orElseThrow()
                            .event())
                    .result();
            List<String> names =
                    check.tests() == null ? List.of() : check.tests().flaky();
            names.forEach(name -> times.merge(new FlakyTest(check.name(), name, 0), 1L, Long::sum));
            if (names.isEmpty()) {
                times.merge(new FlakyTest(check.name(), null, 0), 1L, Long::sum);
            }
        }
        return times.entrySet().stream()
                .map(counted -> new FlakyTest(counted.getKey().check, counted.getKey().test, counted.getValue()))
                .sorted(Comparator.comparingLong(FlakyTest::times).reversed().thenComparing(FlakyTest::toString))
                .limit(FLAKY_TESTS_SHOWN)
                .toList();
    }
}
