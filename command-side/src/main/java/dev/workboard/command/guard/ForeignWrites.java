package dev.workboard.command.guard;

import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.redaction.EventRedacted;
import dev.workboard.sql.Database;
import dev.workboard.sql.Sql;
import java.util.List;

/** Brings a {@link GuardCache} and its writer in line with what other processes have written, in one question to the database. */
public final class ForeignWrites {
    /**
     * A card that has been deleted has no row. One that others link to may have changed their rows too, with no event of theirs. The bounds are
     * subqueries, so that PostgreSQL keeps one plan. With plain values it plans each time, which takes longer than the query, under the write lock.
     */
    private static final String WRITTEN = """
            SELECT written.stream, g.id, g.assignee, g.board, g.kind, g.urgency, g.position, g.number, g.ready_at, g.status, g.occupies,
                (SELECT 1 FROM guard_links WHERE target = g.id LIMIT 1), (SELECT last_sequence FROM guard_notifications)
            FROM (SELECT DISTINCT stream FROM events WHERE position > (SELECT CAST(? AS bigint)) AND position <= (SELECT CAST(? AS bigint))) AS written
            """;

    private final String query;

    public ForeignWrites(Database database) {
        query = WRITTEN
                + database.lookUp(
                        "guard_cards",
                        "g",
                        "g.id = substr(written.stream, "
                                + (Card.STREAM.stream("").length() + 1) + ")");
    }

    /** Returns the streams that were written after one position and up to another. */
    public List<String> follow(Sql sql, GuardCache cache, long after, long upTo) {
        return sql.list(
                query,
                row -> {
                    String stream = row.getString(1);
                    if (EventRedacted.STREAM.owns(stream)
                            || (Card.STREAM.owns(stream) && (row.getString(2) == null || row.getInt(12) == 1))) {
                        cache.clear();
                    } else if (Card.STREAM.owns(stream)) {
                        cache.follow(new GuardCache.Indexed(
                                new CardId(row.getString(2)),
                                row.getString(3),
                                row.getString(4),
                                row.getInt(5),
                                row.getInt(6),
                                row.getLong(7),
                                row.getLong(8),
                                Sql.optionalLong(row, 9),
                                row.getInt(10),
                                row.getString(11)));
                    }
                    cache.notified(row.getLong(13));
                    return stream;
                },
                after,
                upTo);
    }
}
