package dev.workboard.command.guard;

import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.redaction.EventRedacted;
import dev.workboard.sql.Sql;
import java.util.List;

/** Brings a {@link GuardCache} and its writer in line with what other processes have written, in one question to the database. */
public final class ForeignWrites {
    /** A card that has been deleted has no row. One that others link to may have changed their rows too, with no event of theirs. */
    private static final String WRITTEN = """
            SELECT written.stream, g.id, g.assignee, g.board, g.kind, g.urgency, g.position, g.number, g.ready_at, g.status, g.occupies,
                EXISTS (SELECT 1 FROM guard_links WHERE target = g.id), (SELECT last_sequence FROM guard_notifications)
            FROM (SELECT DISTINCT stream FROM events WHERE position > ? AND position <= ?) AS written
            LEFT JOIN guard_cards g ON g.id = substr(written.stream, %d)""".formatted(Card.STREAM.stream("").length() + 1);

    private ForeignWrites() {}

    /** Returns the streams that were written after one position and up to another. */
    public static List<String> follow(Sql sql, GuardCache cache, long after, long upTo) {
        return sql.list(
                WRITTEN,
                row -> {
                    String stream = row.getString(1);
                    if (EventRedacted.STREAM.owns(stream)
                            || (Card.STREAM.owns(stream) && (row.getString(2) == null || row.getBoolean(12)))) {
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
