package dev.workboard.log;

import static java.util.Objects.requireNonNull;

import dev.workboard.domain.Unavailable;
import dev.workboard.sql.Database;
import dev.workboard.sql.ReaderPool;
import dev.workboard.sql.Sql;
import dev.workboard.sql.StorageException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The log as its readers see it: committed rows, and news of more. */
public final class EventLog implements AutoCloseable {
    private final Database database;
    private final ReaderPool readers;
    private final RecentWrites recent = new RecentWrites();
    private final @Nullable HeadPoll headPoll;

    /** The latest row that this process has seen. The log must go on from it. */
    private final AtomicReference<Checkpoint> seen = new AtomicReference<>(Checkpoint.START);

    private final CompletableFuture<String> diverged = new CompletableFuture<>();
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();

    private EventLog(Database database) {
        this.database = database;
        this.readers = new ReaderPool(database);
        this.headPoll = database.coordinator().isPresent()
                ? new HeadPoll(() -> {
                    poll();
                    return committed();
                })
                : null;
    }

    public static EventLog open(Database database) {
        database.migrate();
        EventLog log = new EventLog(database);
        try {
            log.readSql(sql -> {
                new EventTypeTable(sql).requireReadable();
                return true;
            });
            log.poll();
            log.recent.skipTo(log.committed());
        } catch (RuntimeException e) {
            log.close();
            throw e;
        }
        return log;
    }

    public Database database() {
        return database;
    }

    public <T> T read(Function<LogTables, T> query) {
        return readSql(sql -> query.apply(new LogTables(sql)));
    }

    /** Lends a read connection, for the other tables that the log's database holds. */
    public <T> T readSql(Function<Sql, T> query) {
        try {
            return readers.read(query);
        } catch (StorageException.Corrupt e) {
            throw new StorageException(
                    "The log is damaged: " + e.getMessage() + ". 'workboard verify' names the position.", e);
        }
    }

    private Checkpoint lastSeen() {
        return requireNonNull(seen.get());
    }

    /** The highest position that this process knows to be committed. */
    public long committed() {
        return lastSeen().position();
    }

    /** A position that covers every write that any server has acknowledged so far. */
    public CompletableFuture<Long> latest() {
        if (diverged.isDone()) {
            return CompletableFuture.failedFuture(new Unavailable(diverged.join(), null));
        }
        return headPoll == null ? CompletableFuture.completedFuture(committed()) : headPoll.latest();
    }

    /** Looks for what other processes have committed. */
    public void poll() {
        Checkpoint last = lastSeen();
        announce(readSql(sql -> endAfter(last, sql)).head());
    }

    /** Reads the log's end for a writer that holds the lock. It throws unless the log still has all that this process has seen. */
    public LogEnd end(Sql writer) {
        return endAfter(lastSeen(), writer);
    }

    private LogEnd endAfter(Checkpoint last, Sql sql) {
        LogEnd end = LogEnd.read(sql, last);
        Checkpoint head = end.head();
        if (!end.continues()) {
            diverged.complete("The log "
                    + (head.position() < last.position()
                            ? "now ends at position " + head.position() + ", although this node has seen it up to "
                            : "differs from what this node has seen at position ")
                    + last.position() + ". Writes were lost, as after a failover to a replica that lagged.");
        }
        if (diverged.isDone()) {
            throw new Unavailable(diverged.join(), null);
        }
        return end;
    }

    /** Completes with a description if the log turns out shorter than or different from what this process has seen. Nothing can be written after that. */
    public CompletableFuture<String> diverged() {
        return diverged.copy();
    }

    /** Returns the latest writes that are in memory. */
    public RecentWrites recent() {
        return recent;
    }

    /** Returns all writes after a position from memory, unless there are too many. It may first fetch those of other processes. */
    public Optional<List<RecentWrites.Recent>> recentAfter(long position) {
        long head = committed();
        recent.fetchUpTo(head, this);
        return recent.between(position, head);
    }

    /** Makes a commit of this process known, with its writes. */
    public void announce(Checkpoint head, List<RecentWrites.Recent> writes) {
        recent.add(writes);
        announce(head);
    }

    private void announce(Checkpoint head) {
        if (seen.getAndAccumulate(head, BinaryOperator.maxBy(Comparator.comparingLong(Checkpoint::position)))
                        .position()
                < head.position()) {
            listeners.forEach(Runnable::run);
        }
    }

    /** Takes another node's word that it has committed up to a position. */
    public void heardOf(long position) {
        if (headPoll != null && position > committed()) {
            headPoll.pollSoon();
        }
    }

    /** The listener runs on the writer's thread after each commit, so it may only wake another. */
    public void onCommit(Runnable listener) {
        listeners.add(listener);
    }

    @Override
    public void close() {
        if (headPoll != null) {
            headPoll.close();
        }
        readers.close();
    }
}
