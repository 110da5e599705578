package dev.workboard.sql;

import java.nio.file.Path;
import java.sql.SQLException;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteDataSource;

/** A SQLite file in WAL mode. */
public final class Sqlite {
    private static final int BUSY_TIMEOUT_MS = 5_000;

    final SQLiteDataSource source;

    private Sqlite(Path file, SQLiteConfig.SynchronousMode synchronous) {
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(BUSY_TIMEOUT_MS);
        config.setJournalMode(SQLiteConfig.JournalMode.WAL);
        config.setSynchronous(synchronous);
        config.setTempStore(SQLiteConfig.TempStore.MEMORY);
        config.setGetGeneratedKeys(false);
        source = new SQLiteDataSource(config);
        source.setUrl("jdbc:sqlite:" + file.toUri());
    }

    /** Every commit reaches the disk before it returns. */
    static Sqlite durable(Path file) {
        return new Sqlite(file, SQLiteConfig.SynchronousMode.FULL);
    }

    /** A power cut may undo the last commits, but leaves the file whole. */
    public static Sqlite rebuildable(Path file) {
        return new Sqlite(file, SQLiteConfig.SynchronousMode.NORMAL);
    }

    public Sql connect() {
        try {
            SQLiteConnection connection = (SQLiteConnection) source.getConnection();
            // Transactions are begun by statement. This stops the driver from probing for one after every update.
            connection.getConnectionConfig().setAutoCommit(false);
            return new Sql(connection);
        } catch (SQLException e) {
            throw new StorageException(e);
        }
    }
}
