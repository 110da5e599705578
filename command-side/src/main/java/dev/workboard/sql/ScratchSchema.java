package dev.workboard.sql;

import java.util.UUID;

/** A schema for a store that is thrown away afterwards. */
public final class ScratchSchema implements AutoCloseable {
    private final String name = "scratch_" + UUID.randomUUID().toString().replace("-", "");
    private final String database;

    public ScratchSchema(String database) {
        this.database = database;
        run("CREATE SCHEMA " + name);
    }

    /** Of two settings with one name, the driver takes the last. */
    public String url() {
        return database + (database.contains("?") ? "&" : "?") + "currentSchema=" + name;
    }

    private void run(String statement) {
        try (Sql sql = new PostgresDatabase(database).connect()) {
            sql.script(statement + "; COMMIT");
        }
    }

    @Override
    public void close() {
        run("DROP SCHEMA " + name + " CASCADE");
    }
}
