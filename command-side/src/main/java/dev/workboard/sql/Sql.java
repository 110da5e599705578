package dev.workboard.sql;

import dev.workboard.domain.Refusal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One connection, for one thread at a time, that keeps its prepared statements. It connects at first use, and again
 * after a loss. Each statement is a round trip to PostgreSQL, so savepoints and batches wait until they are needed.
 */
public final class Sql implements AutoCloseable {
    /** Reads the current row. */
    public interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    interface Connector {
        Connection open() throws SQLException;
    }

    private static final int BATCH_ROWS = 256;

    private enum Savepoint {
        NONE,
        WANTED,
        SET
    }

    private final Connector connector;
    private @Nullable Connection connection;
    private boolean portable;
    private final Map<String, PreparedStatement> statements = new HashMap<>();

    private final PendingWrites unsent = new PendingWrites();
    /** Those of the present step, which are dropped if it is undone. */
    private final PendingWrites unsentOfStep = new PendingWrites();

    private Savepoint savepoint = Savepoint.NONE;
    /** Why rows of earlier steps could not be sent. The transaction can then only be rolled back. */
    private @Nullable StorageException lost;

    Sql(Connector connector) {
        this.connector = connector;
    }

    /** Refuses text that not every database can hold, so that any log can move to any of them. */
    Sql portable() {
        portable = true;
        return this;
    }

    private Connection connection() throws SQLException {
        if (connection == null) {
            connection = connector.open();
        }
        return connection;
    }

    /** Runs a transaction's first statement. A connection that was lost while it lay idle is made again. */
    void begin(Runnable first) {
        try {
            first.run();
        } catch (StorageException e) {
            boolean wasOpen = connection != null;
            rollback();
            if (!wasOpen || connection != null) {
                throw e;
            }
            first.run();
        }
    }

    public int update(String sql, @Nullable Object... arguments) {
        flush();
        setSavepointIfWanted();
        return execute(sql, arguments);
    }

    /** Sends statements that are separated by semicolons to PostgreSQL in one round trip, and reads none of their results. */
    void run(String sql, Object... arguments) {
        flush();
        try {
            prepare(sql, arguments).execute();
        } catch (SQLException e) {
            throw failed(sql, e);
        }
    }

    private void setSavepointIfWanted() {
        if (savepoint == Savepoint.WANTED) {
            execute("SAVEPOINT step");
            savepoint = Savepoint.SET;
        }
    }

    private int execute(String sql, @Nullable Object... arguments) {
        try {
            return prepare(sql, arguments).executeUpdate();
        } catch (SQLException e) {
            throw failed(sql, e);
        }
    }

    /** Begins a step of the transaction whose updates can be undone alone. */
    public void beginStep() {
        unsent.takeOver(unsentOfStep);
        savepoint = Savepoint.WANTED;
    }

    public void endStep(boolean keep) {
        boolean set = savepoint == Savepoint.SET;
        savepoint = Savepoint.NONE;
        if (keep) {
            unsent.takeOver(unsentOfStep);
        }
        unsentOfStep.clear();
        if (set && !keep) {
            execute("ROLLBACK TO SAVEPOINT step");
        }
        if (set) {
            execute("RELEASE SAVEPOINT step");
        }
    }

    public <T> List<T> list(String sql, Row<T> reader, @Nullable Object... arguments) {
        List<T> found = new ArrayList<>();
        each(sql, reader, found::add, arguments);
        return found;
    }

    /** Holds one row at a time. The action may run any statement but this one. */
    public <T> void each(String sql, Row<T> reader, Consumer<? super T> action, @Nullable Object... arguments) {
        flush();
        try (ResultSet rows = prepare(sql, arguments).executeQuery()) {
            while (rows.next()) {
                action.accept(reader.read(rows));
            }
        } catch (SQLException e) {
            throw failed(sql, e);
        }
    }

    /** Reads rows for as long as the reader answers true, and returns whether it stopped before their end. */
    public boolean readWhile(String sql, Row<Boolean> reader, @Nullable Object... arguments) {
        flush();
        try (ResultSet rows = prepare(sql, arguments).executeQuery()) {
            while (rows.next()) {
                if (!reader.read(rows)) {
                    return rows.next();
                }
            }
            return false;
        } catch (SQLException e) {
            throw failed(sql, e);
        }
    }

    static List<@Nullable Object> columns(ResultSet row) throws SQLException {
        List<@Nullable Object> values = new ArrayList<>();
        for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
            values.add(row.getObject(column));
        }
        return values;
    }

    /**
     * Queues rows, all or none, to be inserted in one batch before the transaction's next statement. Each row has all
     * columns, in the table's order. Undoing a step does not remove them, so queue them last in a step.
     */
    public void insertLater(String table, List<List<@Nullable Object>> rows) {
        rows.forEach(row -> row.forEach(this::requirePortable));
        if (unsent.size() >= BATCH_ROWS) {
            send(unsent);
        }
        String statement =
                "INSERT INTO " + table + " VALUES (?" + ",?".repeat(rows.get(0).size() - 1) + ")";
        rows.forEach(row -> unsent.put(new Object(), statement, row.toArray()));
    }

    /**
     * Queues a statement that sets or deletes one whole row. It replaces any that waits for an equal {@code row}, and is sent in a batch before
     * the transaction's next statement. Undoing its step undoes it.
     */
    public void writeLater(Object row, String statement, @Nullable Object... arguments) {
        for (Object argument : arguments) {
            requirePortable(argument);
        }
        if (unsentOfStep.size() >= BATCH_ROWS) {
            flush();
        }
        unsentOfStep.put(row, statement, arguments);
    }

    /** Sends all that has been queued. */
    public void flush() {
        send(unsent);
        if (unsentOfStep.size() > 0) {
            setSavepointIfWanted();
            send(unsentOfStep);
        }
    }

    private void send(PendingWrites writes) {
        if (lost != null) {
            throw lost;
        }
        if (writes.size() > 0) {
            writes.takeBatches().forEach(this::sendBatch);
        }
    }

    private void sendBatch(String sql, List<@Nullable Object[]> rows) {
        try {
            for (@Nullable Object[] row : rows) {
                prepare(sql, row).addBatch();
            }
            prepare(sql, new Object[0]).executeBatch();
        } catch (SQLException e) {
            lost = failed(sql, e);
            throw lost;
        }
    }

    public <T> Optional<T> first(String sql, Row<T> reader, @Nullable Object... arguments) {
        flush();
        try (ResultSet rows = prepare(sql, arguments).executeQuery()) {
            return rows.next() ? Optional.of(reader.read(rows)) : Optional.empty();
        } catch (SQLException e) {
            throw failed(sql, e);
        }
    }

    /** The first column of the first row, or 0 if that is null or there is no row. */
    public long number(String sql, @Nullable Object... arguments) {
        return first(sql, row -> row.getLong(1), arguments).orElse(0L);
    }

    /** Runs several statements, separated by semicolons. */
    public void script(String sql) {
        flush();
        try (Statement statement = connection().createStatement()) {
            statement.executeUpdate(sql);
        } catch (SQLException e) {
            throw StorageException.of(e);
        }
    }

    /** Undoes the open transaction. After some errors the database has already done so, which is as good. */
    public void rollback() {
        unsent.clear();
        unsentOfStep.clear();
        savepoint = Savepoint.NONE;
        lost = null;
        try {
            if (connection != null) {
                update("ROLLBACK");
            }
        } catch (StorageException noTransaction) {
            forgetIfLost();
        }
    }

    /**
     * Drops a closed connection, so that the next use opens another. This must happen only between transactions, as the
     * rest of one must never run on a new connection.
     */
    private void forgetIfLost() {
        try {
            if (connection != null && connection.isClosed()) {
                connection = null;
                statements.clear();
            }
        } catch (SQLException e) {
            throw StorageException.of(e);
        }
    }

    public static @Nullable Long optionalLong(ResultSet row, int column) throws SQLException {
        long value = row.getLong(column);
        return row.wasNull() ? null : value;
    }

    private PreparedStatement prepare(String sql, @Nullable Object[] arguments) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = connection().prepareStatement(sql);
            statements.put(sql, statement);
        }
        for (int i = 0; i < arguments.length; i++) {
            requirePortable(arguments[i]);
            statement.setObject(i + 1, arguments[i]);
        }
        return statement;
    }

    private void requirePortable(@Nullable Object value) {
        if (portable && value instanceof String text && text.indexOf('\0') >= 0) {
            throw Refusal.invalid("An id, key or name cannot hold the character U+0000.");
        }
    }

    /** Wraps the error and forgets the statement, because the driver may have closed a statement that failed. */
    private StorageException failed(String sql, SQLException cause) {
        try (PreparedStatement broken = statements.remove(sql)) {
            return StorageException.of(cause);
        } catch (SQLException closing) {
            return StorageException.of(cause);
        }
    }

    @Override
    public void close() {
        try {
            if (connection != null) {
                connection.close();
            }
        } catch (SQLException e) {
            throw StorageException.of(e);
        }
    }
}
