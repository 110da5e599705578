package dev.workboard.delivery.worktree;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Lends folders that are used again and again, each to one user at a time. */
public final class FolderPool {
    /** Closing it gives the folder back. */
    public record Loan(FolderPool pool, Path folder) implements Closeable {
        @Override
        public void close() throws IOException {
            pool.giveBack(folder);
        }
    }

    private final Set<Path> lent = new HashSet<>();
    private final Map<Path, Closeable> dueRemovals = new HashMap<>();

    /** Lends a folder, unless somebody has it. */
    public synchronized Optional<Loan> lend(Path folder) {
        return lent.add(folder) ? Optional.of(new Loan(this, folder)) : Optional.empty();
    }

    /** Lends the first that is free of an endless row of folders, which are numbered from 0. */
    public Loan lendFirst(IntFunction<Path> row) {
        return IntStream.iterate(0, number -> number + 1)
                .mapToObj(number -> lend(row.apply(number)))
                .flatMap(Optional::stream)
                .findFirst()
                .orElseThrow();
    }

    /** Runs a folder's removal now, or if the folder is lent, before its next user gets it. */
    public void removeWhenFree(Path folder, Closeable removal) throws IOException {
        synchronized (this) {
            dueRemovals.put(folder, removal);
            if (!lent.add(folder)) {
                return;
            }
        }
        giveBack(folder);
    }

    private void giveBack(Path folder) throws IOException {
        Closeable removal;
        synchronized (this) {
            removal = dueRemovals.remove(folder);
            if (removal == null) {
                lent.remove(folder);
                return;
            }
        }
        try {
            removal.close();
        } finally {
            giveBack(folder);
        }
    }
}
