package dev.workboard.sql;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The log in one SQLite file. */
public final class SqliteDatabase implements Database {
    private final Path file;
    private final Sqlite sqlite;

    public SqliteDatabase(Path file) {
        this.file = file;
        this.sqlite = Sqlite.durable(file);
    }

    @Override
    public void migrate() {
        Migrations.apply(this, sqlite.source, "sqlite");
    }

    @Override
    public boolean exists() {
        if (!Files.exists(file)) {
            return false;
        }
        try (Sql sql = connect()) {
            return sql.number("SELECT count(*) FROM sqlite_schema WHERE name = 'flyway_schema_history'") > 0;
        }
    }

    @Override
    public Sql connect() {
        return sqlite.connect().portable();
    }

    @Override
    public Sql connectWriter() {
        Sql sql = connect();
        Sqlite.tuneForWriting(sql);
        return sql;
    }

    @Override
    public void beginRead(Sql sql) {
        sql.update("BEGIN");
    }

    @Override
    public void beginWrite(Sql sql) {
        sql.update("BEGIN IMMEDIATE");
    }

    @Override
    public String lookUp(String table, String alias, String keyCondition) {
        return "LEFT JOIN " + table + " " + alias + " ON " + keyCondition;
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

    @Override
    public void fillFrom(Path source) throws IOException {
        Sqlite.publish(source, file);
    }

    @Override
    public String toString() {
        return file.toString();
    }
}
