package dev.workboard.sql;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Sha256;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One connection, for one thread at a time, that keeps its prepared statements. */
public final class Sql implements AutoCloseable {
    /** Reads the current row. */
    public interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    private final Connection connection;
    private final Map<String, PreparedStatement> statements = new HashMap<>();

    Sql(Connection connection) {
        this.connection = connection;
    }

    public int update(String sql, @Nullable Object... arguments) {
        try {
            return prepare(sql, arguments).executeUpdate();
        } catch (SQLException e) {
            throw failed(sql, e);
        }
    }

    public <T> List<T> list(String sql, Row<T> reader, @Nullable Object... arguments) {
        List<T> found = new ArrayList<>();
        each(sql, reader, found::add, arguments);
        return found;
    }

    /** Holds one row at a time. The action may run any statement but this one. */
    public <T> void each(String sql, Row<T> reader, Consumer<? super T> action, @Nullable Object... arguments) {
        try (ResultSet rows = prepare(sql, arguments).executeQuery()) {
            while (rows.next()) {
                action.accept(reader.read(rows));
            }
        } catch (SQLException e) {
            throw failed(sql, e);
        }
    }

    /** The SHA-256 of all that a statement selects, by which two tables are compared. */
    public String fingerprint(String sql) {
        MessageDigest digest = Sha256.digest();
        each(
                sql,
                row -> {
                    for (int column = row.getMetaData().getColumnCount(); column > 0; column--) {
                        byte[] value = row.getBytes(column);
                        digest.update(ByteBuffer.allocate(Integer.BYTES)
                                .putInt(value == null ? -1 : value.length)
                                .array());
                        digest.update(requireNonNullElse(value, new byte[0]));
                    }
                    return true;
                },
                done -> {});
        return HexFormat.of().formatHex(digest.digest());
    }

    public <T> Optional<T> first(String sql, Row<T> reader, @Nullable Object... arguments) {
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
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate(sql);
        } catch (SQLException e) {
            throw StorageException.of(e);
        }
    }

    /** Undoes the open transaction. After some errors the database has already done so, which is as good. */
    public void rollback() {
        try {
            update("ROLLBACK");
        } catch (StorageException noTransaction) {
            LoggerFactory.getLogger(Sql.class).debug("Nothing to roll back", noTransaction);
        }
    }

    public static @Nullable Long optionalLong(ResultSet row, int column) throws SQLException {
        long value = row.getLong(column);
        return row.wasNull() ? null : value;
    }

    private PreparedStatement prepare(String sql, @Nullable Object[] arguments) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = connection.prepareStatement(sql);
            statements.put(sql, statement);
        }
        for (int i = 0; i < arguments.length; i++) {
            statement.setObject(i + 1, arguments[i]);
        }
        return statement;
    }

    /** The driver may finalise a statement that failed, so it is prepared anew next time. */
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
            connection.close();
        } catch (SQLException e) {
            throw StorageException.of(e);
        }
    }
}
