package dev.workboard.sql;

import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;

/** Brings a database to the present format. */
final class Migrations {
    private Migrations() {}

    static void apply(Database database, DataSource source, String dialect) {
        long format = storedFormat(database);
        if (format > Database.FORMAT) {
            throw new StorageException(
                    "The log " + database + " has format " + format + ", from a newer Workboard; this one reads up to "
                            + Database.FORMAT + ". Upgrade Workboard.",
                    null);
        }
        // Loading Flyway takes longer than the rest of a CLI call, so it runs only when it has work.
        if (format < Database.FORMAT) {
            try {
                Flyway.configure()
                        .dataSource(source)
                        .locations("classpath:db/" + dialect)
                        .load()
                        .migrate();
            } catch (FlywayException e) {
                throw new StorageException(
                        "The log " + database + " could not be prepared: "
                                + String.valueOf(e.getMessage()).replaceAll("\\s+", " "),
                        e);
            }
        }
    }

    private static long storedFormat(Database database) {
        try (Sql sql = database.connect()) {
            return database.exists()
                    ? sql.number("SELECT max(CAST(version AS INTEGER)) FROM flyway_schema_history WHERE success")
                    : 0;
        } catch (StorageException e) {
            throw new StorageException("The log " + database + " could not be opened: " + e.getMessage(), e);
        }
    }
}
