package dev.workboard.sql;

import static java.util.Objects.requireNonNullElseGet;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** A pool of connections for reading. It grows to the number of threads that read at once, up to a limit. */
public final class ReaderPool implements AutoCloseable {
    private static final int MOST = 8;
    private static final int PATIENCE_SECONDS = 10;

    private final Supplier<Sql> connect;
    private final Consumer<Sql> begin;
    private final Semaphore room = new Semaphore(MOST);
    private final Deque<Sql> idle = new ConcurrentLinkedDeque<>();

    public ReaderPool(Database database) {
        connect = database::connect;
        begin = database::beginRead;
    }

    public ReaderPool(Sqlite file) {
        this(file, sql -> {});
    }

    /** Makes a pool whose connections are each prepared once, before their first read. */
    public ReaderPool(Sqlite file, Consumer<Sql> prepare) {
        connect = () -> {
            Sql sql = file.connect();
            prepare.accept(sql);
            return sql;
        };
        begin = sql -> sql.update("BEGIN");
    }

    /** Runs the query in one transaction, so that it sees one state of the database. */
    public <T> T read(Function<Sql, T> query) {
        enter();
        try {
            Sql sql = requireNonNullElseGet(idle.pollFirst(), connect);
            try {
                begin.accept(sql);
                return query.apply(sql);
            } finally {
                sql.rollback();
                idle.addFirst(sql);
            }
        } finally {
            room.release();
        }
    }

    private void enter() {
        try {
            if (!room.tryAcquire() && !room.tryAcquire(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                throw new StorageException("The database has not answered for " + PATIENCE_SECONDS + " seconds.", null);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StorageException("A read was interrupted.", e);
        }
    }

    @Override
    public void close() {
        for (Sql sql = idle.poll(); sql != null; sql = idle.poll()) {
            sql.close();
        }
    }
}
