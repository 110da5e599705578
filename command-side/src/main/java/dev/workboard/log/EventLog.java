package dev.workboard.log;

import dev.workboard.sql.Database;
import dev.workboard.sql.Readers;
import dev.workboard.sql.Sql;
import dev.workboard.sql.StorageException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The log as its readers see it: committed rows, and news of more. */
public final class EventLog implements AutoCloseable {
    private final Database database;
    private final Readers readers;
    private final @Nullable HeadPoll headPoll;
    private final AtomicLong committed = new AtomicLong();
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();

    private EventLog(Database database) {
        this.database = database;
        this.readers = new Readers(database);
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

    /** The highest position that this process knows to be committed. */
    public long committed() {
        return committed.get();
    }

    /** A position that covers every write that any server has acknowledged so far. */
    public CompletableFuture<Long> latest() {
        return headPoll == null ? CompletableFuture.completedFuture(committed()) : headPoll.latest();
    }

    /** Looks for what other processes have committed. */
    public void poll() {
        announce(read(LogTables::head).position());
    }

    public void announce(long position) {
        if (committed.getAndAccumulate(position, Math::max) < position) {
            listeners.forEach(Runnable::run);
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
