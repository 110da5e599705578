package dev.workboard.projection;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Status;
import dev.workboard.log.Write;
import dev.workboard.sql.Sql;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where cards have been: on which boards, and in which columns from day to day. */
final class FlowView implements View<Card> {
    private static final long DAY = Duration.ofDays(1).toMillis();

    private record ColumnOnDay(long day, String board, int status) {}

    private final Sql sql;
    private final Map<ColumnOnDay, Integer> changes = new HashMap<>();

    FlowView(Sql sql) {
        this.sql = sql;
    }

    @Override
    public void written(Write write, @Nullable Card before, @Nullable Card after) {
        boolean sameBoard = before != null && after != null && before.board().equals(after.board());
        if (before != null && after != null && sameBoard && before.status() == after.status()) {
            return;
        }
        if (before != null) {
            count(write, before, -1);
        }
        if (after == null) {
            return;
        }
        count(write, after, 1);
        if (!sameBoard && before != null) {
            sql.update(
                    "UPDATE card_boards SET last_position = ? WHERE card = ? AND last_position IS NULL",
                    write.position(),
                    after.id().value());
        }
        if (!sameBoard) {
            sql.update(
                    "INSERT INTO card_boards VALUES (?, ?, ?, NULL)",
                    after.id().value(),
                    write.position() - write.events().size() + 1,
                    after.board().value());
        }
        if (after.status() == Status.DONE && (before == null || before.status() != Status.DONE)) {
            long end = requireNonNullElse(after.get(Field.COMPLETED_AT), write.at());
            long start = requireNonNullElse(after.get(Field.STARTED_AT), after.createdAt());
            sql.update(
                    "INSERT OR REPLACE INTO finishes VALUES (?, ?, ?, ?)",
                    after.id().value(),
                    end / DAY,
                    after.board().value(),
                    Math.max(0, end - start));
        } else if (before != null && before.status() == Status.DONE && after.status() != Status.DONE) {
            sql.update("DELETE FROM finishes WHERE card = ?", after.id().value());
        }
    }

    private void count(Write write, Card card, int change) {
        changes.merge(
                new ColumnOnDay(
                        write.at() / DAY, card.board().value(), card.status().code()),
                change,
                Integer::sum);
    }

    @Override
    public void storeSums() {
        changes.forEach((column, change) -> sql.update(
                "INSERT INTO flow VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET change = change + excluded.change",
                column.day,
                column.board,
                column.status,
                change));
        changes.clear();
    }

    @Override
    public void discardSums() {
        changes.clear();
    }
}
