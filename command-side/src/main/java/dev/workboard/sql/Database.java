package dev.workboard.sql;

import java.nio.file.Path;

/** The database that holds the log. All other SQL on it is portable; what is not belongs here or in its migrations. */
public interface Database {
    /** Creates or upgrades the tables, and refuses a log that a newer version wrote. */
    void migrate();

    /** A connection on which a commit is durable. */
    Sql connect();

    /** Begins a transaction that holds the log's one write lock, across processes. */
    void beginWrite(Sql sql);

    /** Leaves no trace on disk of what was deleted or overwritten. The connection must be outside a transaction. */
    void scrub(Sql sql);

    /** Writes all tables, as of one moment, to an empty SQLite file. */
    void copyTo(Path file);
}
