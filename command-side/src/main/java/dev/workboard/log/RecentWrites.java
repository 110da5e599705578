package dev.workboard.log;

import dev.workboard.domain.Footprint;
import dev.workboard.domain.redaction.EventRedacted;
import dev.workboard.sql.StorageException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The end of the log, in memory and bounded in bytes. The projectors, the reactions and the answers about what has changed all follow the
 * log closely, so they take its latest writes from here, and none of them reads and decodes those again. The database remains the truth: a
 * reader that does not find all that it needs here goes there.
 */
public final class RecentWrites {
    private static final long MOST_BYTES = Math.min(12L << 20, Footprint.heapShare(32));

    /** More events than this of other processes are not fetched, since they would push most else out. */
    private static final int MOST_FETCHED = 4000;

    private static final int EVENTS_KEPT_BEHIND = 1000;

    /** What a write holds beside its events and the parts that its state shares with others. */
    private static final int WRITE_BYTES = 1500;

    /** What the writer of this process has made of a write: its stream's state before and after, and estimates of their bytes. */
    public record Fold(@Nullable Object before, @Nullable Object after, long stateBytes, long eventBytes) {}

    /** {@code fold} is null for a write of another process. */
    public record Recent(
            Write write, List<Entry> entries, @Nullable Fold fold, long bytes) {
        long firstPosition() {
            return entries.get(0).envelope().position();
        }
    }

    private record Held(long position, long bytes) {}

    /** By the position of each write's last event. It holds all from {@link #floor} to {@link #frontier}, and own writes beyond that. */
    private final NavigableMap<Long, Recent> writes = new TreeMap<>();

    /** The states of one stream share most of their parts, so each stream counts once, for as long as its latest write is here. */
    private final Map<String, Held> streams = new HashMap<>();

    private final Lock fetching = new ReentrantLock();
    private long floor;
    private long frontier;
    private long bytes;

    /** Pairs the whole calls among some entries with their folds, which are in the same order if there are any. */
    static List<Recent> of(List<Entry> entries, List<Fold> folds) {
        List<Recent> recent = new ArrayList<>();
        int next = 0;
        for (Write write : Write.of(entries)) {
            Fold fold = folds.isEmpty() ? null : folds.get(recent.size());
            int end = next + write.events().size();
            long held = WRITE_BYTES + (fold == null ? Footprint.of(write.events()) : fold.eventBytes);
            recent.add(new Recent(write, List.copyOf(entries.subList(next, end)), fold, held));
            next = end;
        }
        return recent;
    }

    /** Takes whole calls that have been committed. A redaction changes what was written before it, so all that is forgotten. */
    synchronized void add(List<Recent> committed) {
        for (Recent recent : committed) {
            if (recent.write.events().get(0) instanceof EventRedacted) {
                skipTo(recent.write.callEnd());
            } else if (recent.firstPosition() > frontier
                    && writes.putIfAbsent(recent.write.position(), recent) == null) {
                bytes += recent.bytes;
                holdState(recent);
            }
        }
        for (Recent next : writes.tailMap(frontier, false).values()) {
            if (next.firstPosition() != frontier + 1) {
                break;
            }
            frontier = next.write.position();
        }
        while (bytes > MOST_BYTES) {
            skipTo(writes.firstEntry().getValue().write.callEnd());
        }
    }

    private void holdState(Recent recent) {
        if (recent.fold != null) {
            Held earlier = streams.get(recent.write.stream());
            long known = earlier == null ? 0 : earlier.bytes;
            long now = Math.max(known, recent.fold.stateBytes);
            streams.put(recent.write.stream(), new Held(recent.write.position(), now));
            bytes += now - known;
        }
    }

    /** Notes that the views show a position. Only the last few writes before it stay, for readers that are a little behind. */
    public synchronized void shownUpTo(long position) {
        Map.Entry<Long, Recent> needless = writes.floorEntry(position - EVENTS_KEPT_BEHIND);
        if (needless != null) {
            skipTo(needless.getValue().write.callEnd());
        }
    }

    /** Gives up the writes up to the end of a call. */
    synchronized void skipTo(long callEnd) {
        while (!writes.isEmpty() && writes.firstKey() <= callEnd) {
            Recent oldest = writes.pollFirstEntry().getValue();
            Held state = streams.get(oldest.write.stream());
            bytes -= oldest.bytes;
            if (state != null && state.position == oldest.write.position()) {
                streams.remove(oldest.write.stream());
                bytes -= state.bytes;
            }
        }
        floor = Math.max(floor, callEnd);
        frontier = Math.max(frontier, callEnd);
    }

    /** Returns the writes that end after one position and up to another, if all are here. It never waits. */
    public synchronized Optional<List<Recent>> between(long after, long upTo) {
        return after < floor || upTo > frontier || after > upTo
                ? Optional.empty()
                : Optional.of(
                        List.copyOf(writes.subMap(after, false, upTo, true).values()));
    }

    /** Returns the state that this process's write at a position has left, if that write is here. */
    public synchronized Optional<Object> stateAt(long position) {
        return Optional.ofNullable(writes.get(position)).map(Recent::fold).map(Fold::after);
    }

    private synchronized long frontier() {
        return frontier;
    }

    /** Returns the positions in a range whose events are here already, because this process has written them. */
    private synchronized Set<Long> positionsHeld(long after, long upTo) {
        return writes.subMap(after, false, upTo, true).values().stream()
                .flatMap(recent -> recent.entries.stream())
                .map(entry -> entry.envelope().position())
                .collect(Collectors.toSet());
    }

    /** Reads what other processes have written up to the head, once for all readers. A fault is left to the reader's own read. */
    void fetchUpTo(long head, EventLog log) {
        if (frontier() >= head) {
            return;
        }
        fetching.lock();
        try {
            long from = frontier();
            if (from < head && head - from <= MOST_FETCHED) {
                Set<Long> held = positionsHeld(from, head);
                EntryPage page = log.readSql(sql -> EntryPage.readInto(
                        new ArrayList<>(),
                        position -> !held.contains(position),
                        sql,
                        LogTables.SELECT + "WHERE position > ? AND position <= ? ORDER BY position",
                        from,
                        head));
                add(page.entries().size() + held.size() == head - from ? of(page.entries(), List.of()) : List.of());
            }
        } catch (StorageException | UnreadableEvent e) {
            LoggerFactory.getLogger(RecentWrites.class).debug("The end of the log could not be read", e);
        } finally {
            if (frontier() < head) {
                skipTo(head);
                add(List.of());
            }
            fetching.unlock();
        }
    }
}
