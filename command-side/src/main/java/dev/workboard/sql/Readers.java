package dev.workboard.sql;

import static java.util.Objects.requireNonNullElseGet;

import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.function.Function;
import java.util.function.Supplier;

/** A pool of connections for reading. It grows to the number of threads that read at once. */
public final class Readers implements AutoCloseable {
    private static final int KEPT = 4;

    private final Supplier<Sql> connect;
    private final BlockingDeque<Sql> idle = new LinkedBlockingDeque<>(KEPT);

    public Readers(Supplier<Sql> connect) {
        this.connect = connect;
    }

    /** Runs the query in one transaction, so that it sees one state of the database. */
    public <T> T read(Function<Sql, T> query) {
        Sql sql = requireNonNullElseGet(idle.pollFirst(), connect);
        try {
            sql.update("BEGIN");
            return query.apply(sql);
        } finally {
            sql.rollback();
            if (!idle.offerFirst(sql)) {
                sql.close();
            }
        }
    }

    @Override
    public void close() {
        for (Sql sql = idle.poll(); sql != null; sql = idle.poll()) {
            sql.close();
        }
    }
}
