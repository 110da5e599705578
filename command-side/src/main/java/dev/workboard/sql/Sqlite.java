package dev.workboard.sql;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import org.slf4j.LoggerFactory;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteDataSource;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;
import org.sqlite.SQLiteJDBCLoader;

/** A SQLite file in WAL mode. */
public final class Sqlite {
    private static final int BUSY_TIMEOUT_MS = 5_000;

    final SQLiteDataSource source;

    private Sqlite(Path file, SQLiteConfig.SynchronousMode synchronous) {
        SQLiteConfig config = new SQLiteConfig();
        config.setBusyTimeout(BUSY_TIMEOUT_MS);
        config.setJournalMode(SQLiteConfig.JournalMode.WAL);
        config.setSynchronous(synchronous);
        config.enableFullSync(true); // on macOS, a plain fsync leaves the data in the drive's cache
        config.setTempStore(SQLiteConfig.TempStore.MEMORY);
        config.setGetGeneratedKeys(false);
        source = new SQLiteDataSource(config);
        source.setUrl("jdbc:sqlite:" + file.toUri());
    }

    private Sqlite(String uri) {
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(true);
        config.setBusyTimeout(BUSY_TIMEOUT_MS);
        source = new SQLiteDataSource(config);
        source.setUrl("jdbc:sqlite:" + uri);
    }

    /**
     * Opens another program's file, to read only. If no write-ahead log lies beside it, nobody has it open, and it is
     * read as immutable so that none is created.
     */
    public static Sqlite foreign(Path file) {
        try {
            Path real = file.toRealPath();
            return new Sqlite(real.toUri()
                    + (Files.exists(real.resolveSibling(real.getFileName() + "-wal")) ? "" : "?immutable=1"));
        } catch (IOException e) {
            throw new StorageException("Cannot read " + file + ".", e);
        }
    }

    /** Unpacks and loads the driver's native library. If that fails, the first connection tries again and says why. */
    public static void loadDriver() {
        try {
            SQLiteJDBCLoader.initialize();
        } catch (Exception e) {
            LoggerFactory.getLogger(Sqlite.class).debug("The SQLite library was not loaded ahead", e);
        }
    }

    /** Rewrites the file and empties its write-ahead log, both of which may hold old pages. */
    public static void scrub(Sql sql) {
        sql.script("PRAGMA temp_store = FILE; VACUUM; PRAGMA temp_store = MEMORY");
        for (int tries = 0; sql.number("PRAGMA wal_checkpoint(TRUNCATE)") != 0; tries++) {
            if (tries == 3) {
                throw new StorageException("a long read, such as an export, still holds old pages", null);
            }
        }
    }

    /**
     * Whether the error means that the file is damaged. A file that was deleted or emptied shows as one without its
     * tables.
     */
    static boolean meansCorrupt(SQLException error) {
        return error instanceof SQLiteException
                && (error.getErrorCode() == SQLiteErrorCode.SQLITE_CORRUPT.code
                        || error.getErrorCode() == SQLiteErrorCode.SQLITE_NOTADB.code
                        || String.valueOf(error.getMessage()).contains("no such table"));
    }

    /** Opens a file in which every commit reaches the disk before it returns. */
    static Sqlite durable(Path file) {
        return new Sqlite(file, SQLiteConfig.SynchronousMode.FULL);
    }

    /** Opens a file with quicker commits: a power cut may undo the last of them, but leaves the file whole. */
    public static Sqlite rebuildable(Path file) {
        return new Sqlite(file, SQLiteConfig.SynchronousMode.NORMAL);
    }

    /** Gives a finished file its name, once it is on disk. */
    public static void publish(Path partial, Path file) throws IOException {
        try (FileChannel written = FileChannel.open(partial, StandardOpenOption.WRITE)) {
            written.force(true);
        }
        Files.move(partial, file);
    }

    public Sql connect() {
        return new Sql(() -> {
            SQLiteConnection connection = (SQLiteConnection) source.getConnection();
            // Transactions are begun by statement. This stops the driver from probing for one after every update.
            connection.getConnectionConfig().setAutoCommit(false);
            return connection;
        });
    }

    /**
     * Prepares the one connection that writes to a file. Ids are random, so each write touches other pages of their indexes. More of those stay in memory,
     * and they are copied from the write-ahead log less often.
     */
    public static void tuneForWriting(Sql sql) {
        sql.script("PRAGMA cache_size = -8192; PRAGMA wal_autocheckpoint = 8000");
    }
}
