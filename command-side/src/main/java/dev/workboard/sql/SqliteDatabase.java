package dev.workboard.sql;

import java.nio.file.Path;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;

/** The log in one SQLite file. */
public final class SqliteDatabase implements Database {
    /** The number of the latest migration. A new event type needs one too, so that older versions keep off the log. */
    public static final int FORMAT = 1;

    private final Path file;
    private final Sqlite sqlite;

    public SqliteDatabase(Path file) {
        this.file = file;
        this.sqlite = Sqlite.durable(file);
    }

    @Override
    public void migrate() {
        long format = storedFormat();
        if (format > FORMAT) {
            throw new StorageException(
                    "The log " + file + " has format " + format + ", from a newer Workboard; this one reads up to "
                            + FORMAT + ". Upgrade Workboard.",
                    null);
        }
        // Loading Flyway takes longer than the rest of a CLI call, so it runs only when it has work.
        if (format < FORMAT) {
            try {
                Flyway.configure()
                        .dataSource(sqlite.source)
                        .locations("classpath:db/sqlite")
                        .load()
                        .migrate();
            } catch (FlywayException e) {
                throw new StorageException(
                        "The log " + file + " could not be prepared: "
                                + String.valueOf(e.getMessage()).replaceAll("\\s+", " "),
                        e);
            }
        }
    }

    private long storedFormat() {
        try (Sql sql = connect()) {
            boolean migrated =
                    sql.number("SELECT count(*) FROM sqlite_schema WHERE name = 'flyway_schema_history'") > 0;
            return migrated
                    ? sql.number("SELECT max(CAST(version AS INTEGER)) FROM flyway_schema_history WHERE success")
                    : 0;
        } catch (StorageException e) {
            throw new StorageException("The log " + file + " could not be opened: " + e.getMessage(), e);
        }
    }

    @Override
    public Sql connect() {
        return sqlite.connect();
    }

    @Override
    public void beginWrite(Sql sql) {
        sql.update("BEGIN IMMEDIATE");
    }

    @Override
    public void scrub(Sql sql) {
        Sqlite.scrub(sql);
    }

    @Override
    public void copyTo(Path copy) {
        try (Sql sql = connect()) {
            sql.update("VACUUM INTO ?", copy.toString());
        }
    }
}
