package dev.workboard.command.guard;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;

/**
 * The stretches of an ordered index that have been read. It is told of each row that is added or removed, so it can answer a
 * seek that ends inside such a stretch without the database.
 */
final class IndexCache<R> {
    static final int PAGE = 32;

    private final Comparator<R> order;
    /** Holds all rows that lie within a stretch, and some others. */
    private final NavigableSet<R> rows;
    /** The last row of each stretch by its start. A stretch without one reaches the end of the index. */
    private final NavigableMap<R, Optional<R>> stretches;

    IndexCache(Comparator<R> order) {
        this.order = order;
        rows = new TreeSet<>(order);
        stretches = new TreeMap<>(order);
    }

    /**
     * Finds the first row that does not lie before {@code from}.
     *
     * @param page reads the first {@link #PAGE} such rows from the database
     */
    Optional<R> seek(R from, Supplier<List<R>> page) {
        Map.Entry<R, Optional<R>> stretch = stretches.floorEntry(from);
        R next = rows.ceiling(from);
        if (stretch != null
                && stretch.getValue()
                        .map(last -> next != null && order.compare(next, last) <= 0)
                        .orElse(true)) {
            return Optional.ofNullable(next);
        }
        List<R> read = page.get();
        rows.addAll(read);
        stretches.put(from, read.size() < PAGE ? Optional.empty() : Optional.of(read.get(PAGE - 1)));
        return read.stream().findFirst();
    }

    void add(R row) {
        rows.add(row);
    }

    void remove(R row) {
        rows.remove(row);
    }
}
