package dev.workboard.sql;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** The log in one schema of a PostgreSQL database, for any number of servers. */
public final class PostgresDatabase implements Database {
    /** Advisory locks and channels are the whole database's, so each is named after the schema. */
    static final String STORE = "CAST(CAST(to_regnamespace(quote_ident(current_schema())) AS oid) AS integer)";

    static final int WRITE_LOCK = 0;

    private static final int SOCKET_SECONDS = 30;

    private static final List<String> TABLES = List.of(
            "events",
            "blobs",
            "sessions",
            "session_registry",
            "linked_sessions",
            "inbox",
            "canvases",
            "access_keys",
            "run_nodes",
            "runner_runs",
            "processor_positions",
            "event_types",
            "requests",
            "snapshots",
            "guard_version",
            "guard_labels",
            "guard_cards",
            "guard_links",
            "guard_boards",
            "guard_subscriptions",
            "guard_notifications");
    /** Every statement has an index. A plan that was cached while a table was small must not scan it once it is large. */
    private static final String SESSION = """
      SET enable_seqscan = off; SET jit = off; SET lock_timeout = '5s'; SET default_transaction_isolation = 'read committed';
      SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'""";

    /**
     * Counts what keeps rows alive that were replaced before a transaction id: an older transaction anywhere, an older
     * snapshot of this database or of a standby, a replication slot, or a prepared transaction.
     */
    private static final String OLDER_READERS = """
        SELECT count(*) FROM (
            SELECT backend_xid AS id FROM pg_stat_activity
            UNION ALL SELECT backend_xmin FROM pg_stat_activity
                WHERE usesysid IS NOT NULL AND coalesce(datname, current_database()) = current_database()
            UNION ALL SELECT xmin FROM pg_replication_slots
            UNION ALL SELECT transaction FROM pg_prepared_xacts) AS held
        WHERE age(id) > age(CAST(? AS xid))""";

    private static final Duration OLDER_READERS_PATIENCE = Duration.ofSeconds(5);

    private final PostgresSource source;

    public PostgresDatabase(String url) {
        source = new PostgresSource(url);
    }

    @Override
    public void migrate() {
        try (Sql sql = connect()) {
            if (sql.number(
                            "SELECT count(*) WHERE current_setting('server_encoding') = 'UTF8' AND CAST(current_setting('server_version_num') AS integer) >= 140000 AND current_schema() IS NOT NULL")
                    == 0) {
                throw new StorageException(
                        "It must be PostgreSQL 14 or newer, with the encoding UTF8, and the schema must exist.", null);
            }
        } catch (StorageException e) {
            throw new StorageException("The log " + this + " could not be opened: " + e.getMessage(), e);
        }
        Migrations.apply(this, source, "postgres");
    }

    @Override
    public boolean exists() {
        try (Sql sql = connect()) {
            return sql.number("SELECT count(to_regclass('flyway_schema_history'))") > 0;
        }
    }

    @Override
    public Sql connect() {
        return new Sql(() -> open(false, SOCKET_SECONDS)).portable();
    }

    Connection open(boolean autoCommit, int patienceSeconds) throws SQLException {
        Connection connection = source.getConnection();
        connection.setNetworkTimeout(Runnable::run, patienceSeconds * 1000);
        try (Statement statement = connection.createStatement()) {
            statement.execute(SESSION);
        }
        connection.setAutoCommit(autoCommit);
        return connection;
    }

    @Override
    public void beginRead(Sql sql) {
        sql.begin(() -> sql.update("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"));
    }

    /**
     * Takes the write lock. A node that freezes while it holds the lock loses its connection after 10 seconds, so that
     * the others can go on.
     */
    @Override
    public void beginWrite(Sql sql) {
        sql.begin(() -> sql.first(
                "SELECT set_config('idle_in_transaction_session_timeout', '10s', true), pg_advisory_xact_lock(" + STORE
                        + ", " + WRITE_LOCK + ")",
                row -> true));
    }

    /** The limit keeps the planner from making a plain join of it. */
    @Override
    public String lookUp(String table, String alias, String keyCondition) {
        return "LEFT JOIN LATERAL (SELECT * FROM " + table + " " + alias + " WHERE " + keyCondition + " LIMIT 1) "
                + alias + " ON true";
    }

    @Override
    public void commit(Sql sql, long head) {
        NodeCoordinator.commitAndNotify(sql, Long.toString(head));
    }

    @Override
    public void scrub(Sql writer) {
        try (Sql sql = new Sql(() -> open(true, 0))) {
            awaitOlderReaders(sql);
            sql.update("VACUUM FULL " + String.join(", ", TABLES));
            sql.update("ANALYZE " + String.join(", ", TABLES)); // its samples hold values too
        }
    }

    /** {@code VACUUM FULL} silently copies every old row that some transaction might still see. */
    private static void awaitOlderReaders(Sql sql) {
        String now = sql.first("SELECT CAST(pg_snapshot_xmax(pg_current_snapshot()) AS xid)", row -> row.getString(1))
                .orElseThrow();
        long deadline = System.nanoTime() + OLDER_READERS_PATIENCE.toNanos();
        while (sql.number(OLDER_READERS, now) > 0) {
            if (System.nanoTime() - deadline > 0) {
                throw new StorageException(
                        "an older transaction or replication slot of PostgreSQL, such as a dump's, still holds the old rows",
                        null);
            }
            LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
        }
    }

    @Override
    public boolean takesWrites(Sql sql) {
        return sql.number("SELECT count(*) WHERE current_setting('transaction_read_only') = 'off'") > 0;
    }

    @Override
    public void copyTo(Path file) {
        Database copy = new SqliteDatabase(file);
        copy.migrate();
        copy(this, copy);
    }

    @Override
    public void fillFrom(Path file) {
        migrate();
        copy(new SqliteDatabase(file), this);
    }

    private static void copy(Database origin, Database target) {
        try (Sql from = origin.connect();
                Sql to = target.connect()) {
            origin.beginRead(from);
            target.beginWrite(to);
            if (to.first("SELECT position FROM events LIMIT 1", row -> true).isPresent()) {
                throw new StorageException("The log " + target + " already holds events.", null);
            }
            for (String table : TABLES) {
                to.update("DELETE FROM " + table);
                from.each("SELECT * FROM " + table, Sql::columns, row -> to.insertLater(table, List.of(row)));
            }
            to.update("COMMIT");
        }
    }

    @Override
    public Optional<NodeCoordinator> coordinator() {
        return Optional.of(new NodeCoordinator(this));
    }

    /** Names the database for a message, without its password. */
    @Override
    public String toString() {
        return "in PostgreSQL at " + source.getServerNames()[0] + "/" + source.getDatabaseName();
    }
}
