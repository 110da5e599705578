package dev.workboard.log;

import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Reads the events of some types. The database leaves the others out, so they are never decoded. */
public final class EventSelection {
    private final String statement;

    private EventSelection(String statement) {
        this.statement = statement;
    }

    /** Selects every event whose class passes the test. */
    public static EventSelection each(Predicate<Class<?>> wanted) {
        return new EventSelection(LogTables.SELECT + where(wanted) + " ORDER BY position");
    }

    /** Selects only the latest event of each type whose class passes the test. */
    public static EventSelection latestOfEachType(Predicate<Class<?>> wanted) {
        return new EventSelection(LogTables.SELECT + "WHERE position IN (SELECT max(position) FROM events "
                + where(wanted) + " GROUP BY type) ORDER BY position");
    }

    /** The names are constants of the program, so they can stand in the statement. */
    private static String where(Predicate<Class<?>> wanted) {
        return EventTypes.namesOf(wanted).stream()
                .collect(Collectors.joining("', '", "WHERE position > ? AND position <= ? AND type IN ('", "')"));
    }

    /** The selected events after one position and up to another, oldest first. */
    public EntryPage read(EventLog log, long after, long upTo) {
        return log.readSql(sql -> EntryPage.read(sql, statement, after, upTo));
    }
}
