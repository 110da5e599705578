package dev.workboard.sql;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** The database that holds the log. All other SQL on it is portable; what is not belongs here or in its migrations. */
public interface Database {
    /** The number of the latest migration. It changes with the tables, and not with the types of event. */
    int FORMAT = 2;

    /** Creates or upgrades the tables, and refuses a log that a newer version wrote. */
    void migrate();

    /** Whether its tables have been created. */
    boolean exists();

    /** A connection on which a commit is durable. */
    Sql connect();

    /** Begins a transaction that sees one state of the database. */
    void beginRead(Sql sql);

    /** Begins a transaction that holds the log's one write lock, across processes. */
    void beginWrite(Sql sql);

    /** Returns a left join that looks one row of a table up by its key, and never scans the table, whatever size that had when it was planned. */
    String lookUp(String table, String alias, String keyCondition);

    /** Whether the connection can write, which one to a standby cannot. */
    default boolean takesWrites(Sql sql) {
        return true;
    }

    /** Commits events up to this position. */
    default void commit(Sql sql, long head) {
        sql.update("COMMIT");
    }

    /** Leaves no trace in the tables' files of what was deleted or overwritten. The connection must be outside a transaction. */
    void scrub(Sql sql);

    /** Writes all tables, as of one moment, to an empty SQLite file. */
    void copyTo(Path file);

    /**
     * Fills this empty database from a SQLite file of the present format, wholly or not at all. The file may be moved
     * away.
     */
    void fillFrom(Path file) throws IOException;

    /** The means by which the servers that share this database reach each other; empty if it can have only one. */
    default Optional<NodeCoordinator> coordinator() {
        return Optional.empty();
    }

    /** Opens the connection that the writer keeps. */
    default Sql connectWriter() {
        return connect();
    }
}
