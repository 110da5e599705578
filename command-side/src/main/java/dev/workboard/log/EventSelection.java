package dev.workboard.log;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Reads the events of some types. The database leaves the others out, so they are never decoded. */
public final class EventSelection {
    private final String statement;

    private final Predicate<Class<?>> wanted;
    private final boolean onlyLatest;

    private EventSelection(String statement, Predicate<Class<?>> wanted, boolean onlyLatest) {
        Map<Class<?>, Boolean> answers = new ConcurrentHashMap<>();
        this.wanted = type -> answers.computeIfAbsent(type, wanted::test);
        this.onlyLatest = onlyLatest;
        this.statement = statement;
    }

    /** Selects every event whose class passes the test. */
    public static EventSelection each(Predicate<Class<?>> wanted) {
        return new EventSelection(LogTables.SELECT + where(wanted) + " ORDER BY position", wanted, false);
    }

    /** Selects only the latest event of each type whose class passes the test. */
    public static EventSelection latestOfEachType(Predicate<Class<?>> wanted) {
        return new EventSelection(
                LogTables.SELECT + "WHERE position IN (SELECT max(position) FROM events " + where(wanted)
                        + " GROUP BY type) ORDER BY position",
                wanted,
                true);
    }

    /** The names are constants of the program, so they can stand in the statement. */
    private static String where(Predicate<Class<?>> wanted) {
        return EventTypes.namesOf(wanted).stream()
                .collect(Collectors.joining("', '", "WHERE position > ? AND position <= ? AND type IN ('", "')"));
    }

    /** Does the same as {@link #read} from the {@link RecentWrites}, if those reach back far enough. */
    public Optional<List<Entry>> recall(EventLog log, long after, long upTo) {
        return log.recentAfter(after).map(writes -> {
            Map<Object, Entry> selected = new LinkedHashMap<>();
            for (RecentWrites.Recent recent : writes) {
                for (Entry entry : recent.entries()) {
                    long position = entry.envelope().position();
                    if (position > after
                            && position <= upTo
                            && wanted.test(entry.event().getClass())) {
                        Object key = onlyLatest ? entry.envelope().type() : position;
                        selected.remove(key);
                        selected.put(key, entry);
                    }
                }
            }
            return List.copyOf(selected.values());
        });
    }

    /** The selected events after one position and up to another, oldest first. */
    public EntryPage read(EventLog log, long after, long upTo) {
        return log.readSql(sql -> EntryPage.read(sql, statement, after, upTo));
    }
}
