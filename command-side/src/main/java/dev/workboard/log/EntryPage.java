package dev.workboard.log;

import dev.workboard.sql.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongPredicate;

/**
 * The first events that a statement selects. A page ends with the write at which its payloads reach {@link #BYTES}.
 *
 * @param cut whether the statement selects further events
 */
public record EntryPage(List<Entry> entries, boolean cut) {
    public static final int BYTES = 2 << 20;

    /** The statement must begin with {@link LogTables#SELECT}. */
    static EntryPage read(Sql sql, String statement, Object... arguments) {
        return readInto(new ArrayList<>(), sql, statement, arguments);
    }

    /** Fills the caller's list, which after a failure shows how far the read came. */
    static EntryPage readInto(List<Entry> entries, Sql sql, String statement, Object... arguments) {
        return readInto(entries, position -> true, sql, statement, arguments);
    }

    /** Decodes only the events whose positions are {@code wanted}. */
    static EntryPage readInto(
            List<Entry> entries, LongPredicate wanted, Sql sql, String statement, Object... arguments) {
        AtomicLong bytes = new AtomicLong();
        boolean cut = sql.readWhile(
                statement,
                row -> {
                    if (!wanted.test(row.getLong(1))) {
                        return true;
                    }
                    Envelope envelope = LogTables.envelope(row);
                    byte[] payload = row.getBytes(11);
                    entries.add(new Entry(envelope, EventTypes.read(envelope, payload)));
                    return bytes.addAndGet(payload.length) < BYTES || envelope.ends() == Ends.NOTHING;
                },
                arguments);
        return new EntryPage(entries, cut);
    }

    /** The row of the last event. A page that was cut always has one. */
    public Envelope last() {
        return entries.get(entries.size() - 1).envelope();
    }
}
