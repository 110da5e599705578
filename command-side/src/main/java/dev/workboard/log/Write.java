package dev.workboard.log;

import dev.workboard.domain.Actor;
import dev.workboard.domain.DomainEvent;
import java.util.ArrayList;
import java.util.List;

/**
 * The events that one stream gained at once.
 *
 * @param position the position of its last event
 * @param callEnd the position at which its call ends
 */
public record Write(String stream, long at, Actor actor, List<DomainEvent> events, long position, long callEnd) {

    /** Groups entries into writes. A call that the entries hold only in part is left out. */
    public static List<Write> of(List<Entry> entries) {
        List<Write> writes = new ArrayList<>();
        int callStart = 0;
        for (int i = 0; i < entries.size(); i++) {
            if (entries.get(i).envelope().ends() == Ends.CALL) {
                split(
                        entries.subList(callStart, i + 1),
                        entries.get(i).envelope().position(),
                        writes);
                callStart = i + 1;
            }
        }
        return writes;
    }

    /** The same, but keeps the writes of the last call, which ends at {@code lastCallEnd}. */
    static List<Write> of(List<Entry> entries, long lastCallEnd) {
        List<Write> writes = of(entries);
        int grouped = writes.stream().mapToInt(write -> write.events().size()).sum();
        split(entries.subList(grouped, entries.size()), lastCallEnd, writes);
        return writes;
    }

    public boolean has(Class<? extends DomainEvent> type) {
        return events.stream().anyMatch(type::isInstance);
    }

    private static void split(List<Entry> call, long callEnd, List<Write> writes) {
        List<DomainEvent> events = new ArrayList<>(2);
        for (Entry entry : call) {
            Envelope row = entry.envelope();
            events.add(entry.event());
            if (row.ends() != Ends.NOTHING) {
                writes.add(new Write(row.stream(), row.at(), row.actor(), events, row.position(), callEnd));
                events = new ArrayList<>(2);
            }
        }
    }
}
