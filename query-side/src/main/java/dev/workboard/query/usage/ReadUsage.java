package dev.workboard.query.usage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.workboard.domain.Text;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Usage;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import dev.workboard.query.card.UsageSummary;
import dev.workboard.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sums the usage of a time, from {@code since} up to but not including {@code until}. */
public record ReadUsage(
        @Nullable BoardId board,
        @Nullable Long since,
        @Nullable Long until,
        @Nullable Grouping by) implements Query<ReadUsage.Report> {
    private static final int MOST_ROWS = 1000;
    public static final String SUMS =
            "sum(input_tokens), sum(cached_input_tokens), sum(output_tokens), sum(cost_micros), sum(unpriced_tokens)";

    public enum Grouping {
        CARD,
        AGENT,
        BOARD,
        MODEL,
        DAY
    }

    /** The key is absent for usage whose model is not known. A card's row has its title, too. */
    public record Row(
            @Nullable String key,
            @Nullable String title,
            @JsonUnwrapped UsageSummary usage) {}

    /** Days stand in their order, the latest last. Other rows begin with the costliest. */
    public record Report(List<Row> rows, UsageSummary total, boolean hasMore) {}

    @Override
    public Report run(Lookup views) {
        String from = " FROM usage WHERE at >= ? AND at < ? AND " + (board == null ? "? IS NULL" : "board = ?");
        @Nullable
        Object[] arguments = {
            requireNonNullElse(since, 0L),
            requireNonNullElse(until, Long.MAX_VALUE),
            board == null ? null : board.value()
        };
        UsageSummary total = views.sql()
                .first("SELECT " + SUMS + from, ReadUsage::sums, arguments)
                .orElseThrow();
        if (by == null) {
            return new Report(List.of(), total, false);
        }
        String key = by == Grouping.DAY ? "date(at / 1000, 'unixepoch')" : Text.word(by);
        String order = by == Grouping.DAY ? "6 DESC" : "4 DESC, 1 DESC, 6";
        List<Row> found = views.sql()
                .list(
                        "SELECT " + SUMS + ", " + key + from + " GROUP BY 6 ORDER BY " + order + " LIMIT "
                                + (MOST_ROWS + 1),
                        row -> new Row(row.getString(6), null, sums(row)),
                        arguments);
        List<Row> rows = new ArrayList<>(found.stream()
                .limit(MOST_ROWS)
                .map(row -> by == Grouping.CARD ? titled(row, views) : row)
                .toList());
        if (by == Grouping.DAY) {
            Collections.reverse(rows);
        }
        return new Report(rows, total, found.size() > MOST_ROWS);
    }

    /** Reads a row that begins with {@link #SUMS}. */
    public static UsageSummary sums(ResultSet row) throws SQLException {
        return UsageSummary.of(
                new Usage(row.getLong(1), row.getLong(2), row.getLong(3), Sql.optionalLong(row, 4), row.getLong(5)));
    }

    private static Row titled(Row row, Lookup views) {
        return new Row(
                row.key, views.latestTitle(new CardId(requireNonNull(row.key))).orElse(null), row.usage);
    }
}
