package dev.workboard.sql;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;

/** What the nodes of one PostgreSQL store share beside the log: who is there, who leads, messages and secrets. */
public final class NodeCoordinator implements AutoCloseable {
    private static final String CHANNEL = "'workboard_' || abs(" + PostgresDatabase.STORE + ")";
    private static final int LEAD_LOCK = 1;

    /** The name of the secret that signs receipts. */
    public static final String SIGNING_KEY = "receipts";
    /**
     * The lowest number of a node. A node holds the advisory lock of its number, and lower numbers belong to other
     * locks.
     */
    public static final int FIRST_NODE = 16;
    /** A notification holds 8,000 bytes. Those of one transaction arrive together and in order. */
    private static final int PART = 7000;

    /** The nodes that are connected now. */
    public record Membership(Set<Integer> nodes, @Nullable Integer leader) {}

    private final PostgresDatabase database;
    private final Sql sql;

    NodeCoordinator(PostgresDatabase database) {
        this.database = database;
        sql = database.connect();
    }

    /** Both statements travel together, since the write lock is held until the second has run. */
    static void commitAndNotify(Sql sql, String payload) {
        sql.run("SELECT pg_notify(" + CHANNEL + ", ?); COMMIT", payload);
    }

    private static void notify(Sql sql, String payload) {
        sql.first("SELECT pg_notify(" + CHANNEL + ", ?)", row -> true, payload);
    }

    private synchronized <T> T transact(Supplier<T> work) {
        try {
            sql.begin(() -> sql.number("SELECT 1"));
            T result = work.get();
            sql.update("COMMIT");
            return result;
        } catch (StorageException e) {
            sql.rollback();
            throw e;
        }
    }

    /** Sends the message to all nodes that are connected now, including the sender. */
    public void send(byte[] message) {
        String text = Base64.getEncoder().encodeToString(message);
        transact(() -> {
            for (int start = 0;
                    start < text.length();
                    start += PART) { // the offset keeps equal parts from being merged
                notify(
                        sql,
                        start
                                + (start + PART < text.length() ? " + " : " . ")
                                + text.substring(start, Math.min(text.length(), start + PART)));
            }
            return true;
        });
    }

    public Membership membership() {
        return transact(() -> membership(sql));
    }

    private static Membership membership(Sql sql) {
        Map<Integer, Boolean> leading = new HashMap<>();
        sql.each(
                """
        SELECT max(CAST(objid AS bigint)), bool_or(objid = %d) FROM pg_locks
        WHERE locktype = 'advisory' AND granted AND objsubid = 2 AND classid = CAST(%s AS oid) AND objid <> %d
          AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
        GROUP BY pid""".formatted(LEAD_LOCK, PostgresDatabase.STORE, PostgresDatabase.WRITE_LOCK),
                row -> Map.entry(row.getInt(1), row.getBoolean(2)),
                node -> leading.put(node.getKey(), node.getValue()));
        return new Membership(
                Set.copyOf(leading.keySet()),
                leading.keySet().stream()
                        .filter(node -> Boolean.TRUE.equals(leading.get(node)))
                        .findFirst()
                        .orElse(null));
    }

    public Optional<String> secret(String name) {
        return transact(() -> sql.first("SELECT value FROM secrets WHERE name = ?", row -> row.getString(1), name));
    }

    /** Stores the proposal unless the secret has a value already, and returns the value that all nodes share. */
    public String agreeOn(String name, String proposal) {
        transact(() -> sql.update("INSERT INTO secrets VALUES (?, ?) ON CONFLICT DO NOTHING", name, proposal));
        return secret(name).orElseThrow();
    }

    /** Stores a secret, or deletes it if the value is null. */
    public void keep(String name, @Nullable String value) {
        transact(() -> value == null
                ? sql.update("DELETE FROM secrets WHERE name = ?", name)
                : sql.update(
                        "INSERT INTO secrets VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value",
                        name,
                        value));
    }

    public Presence join(int node) {
        try {
            return new Presence(database.open(true, 5), node);
        } catch (SQLException e) {
            throw StorageException.of(e);
        }
    }

    /**
     * The connection that makes a node a member, and perhaps the leader. Both end when it closes, or after 10 seconds
     * of silence.
     */
    public static final class Presence implements AutoCloseable {
        private final Connection connection;
        private final Sql session;
        private final StringBuilder parts = new StringBuilder();

        private Presence(Connection connection, int node) {
            this.connection = connection;
            session = new Sql(() -> connection);
            try {
                session.script("SET idle_session_timeout = '10s'; LISTEN "
                        + session.first("SELECT " + CHANNEL, row -> row.getString(1))
                                .orElseThrow());
                session.first("SELECT pg_advisory_lock(" + PostgresDatabase.STORE + ", ?)", row -> true, node);
            } catch (StorageException e) {
                session.close();
                throw e;
            }
        }

        public boolean tryLead() {
            return session.first(
                            "SELECT pg_try_advisory_lock(" + PostgresDatabase.STORE + ", " + LEAD_LOCK + ")",
                            row -> row.getBoolean(1))
                    .orElseThrow();
        }

        public Membership membership() {
            return NodeCoordinator.membership(session);
        }

        /** Waits up to this long for commits' positions and for messages. */
        public void receive(Duration patience, LongConsumer committed, Consumer<byte[]> message) {
            try {
                for (PGNotification notification :
                        connection.unwrap(PGConnection.class).getNotifications((int) patience.toMillis())) {
                    String[] fields = notification.getParameter().split(" ", 3);
                    if (fields.length == 1) {
                        committed.accept(Long.parseLong(fields[0]));
                    } else if (fields[1].equals("+")) {
                        parts.append(fields[2]);
                    } else {
                        String whole = parts + fields[2];
                        parts.setLength(0);
                        message.accept(Base64.getDecoder().decode(whole));
                    }
                }
            } catch (SQLException e) {
                throw StorageException.of(e);
            }
        }

        /** Breaks the connection from another thread, so that a waiting {@link #receive} ends with an error. */
        public void cutOff() {
            try {
                connection.abort(Runnable::run);
            } catch (SQLException e) {
                throw StorageException.of(e);
            }
        }

        @Override
        public void close() {
            session.close();
        }
    }

    @Override
    public synchronized void close() {
        sql.close();
    }
}
