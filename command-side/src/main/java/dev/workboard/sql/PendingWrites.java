package dev.workboard.sql;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Statements that have not been sent yet. Each writes one row, so only the latest for a row counts, and their order does not. */
final class PendingWrites {
    @SuppressWarnings("ArrayRecordComponent") // it is never compared
    private record Pending(String statement, @Nullable Object[] arguments) {}

    private final Map<Object, Pending> byRow = new LinkedHashMap<>();

    void put(Object row, String statement, @Nullable Object[] arguments) {
        byRow.put(row, new Pending(statement, arguments));
    }

    void takeOver(PendingWrites later) {
        byRow.putAll(later.byRow);
        later.clear();
    }

    int size() {
        return byRow.size();
    }

    /** Removes all, and returns each statement with the arguments for its rows. */
    Map<String, List<@Nullable Object[]>> takeBatches() {
        Map<String, List<@Nullable Object[]>> batches = new LinkedHashMap<>();
        byRow.values()
                .forEach(write -> batches.computeIfAbsent(write.statement, first -> new ArrayList<>())
                        .add(write.arguments));
        clear();
        return batches;
    }

    void clear() {
        byRow.clear();
    }
}
