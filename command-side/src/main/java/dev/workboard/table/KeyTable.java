package dev.workboard.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.domain.Json;
import dev.workboard.domain.SecretHash;
import dev.workboard.domain.access.AccessKey;
import dev.workboard.sql.Sql;
import java.util.List;
import java.util.Optional;

/** The keys that are valid now, with their hashes. */
public final class KeyTable {
    /** A key's secret starts with its {@code id}, by which its hash is found. */
    public record Stored(AccessKey key, String id, SecretHash hash) {}

    private static final String SELECT = "SELECT state, id, salt, sha256 FROM access_keys ";
    private static final Sql.Row<Stored> STORED = row -> new Stored(
            Json.MAPPER.readValue(row.getBytes(1), AccessKey.class),
            row.getString(2),
            new SecretHash(row.getString(3), row.getString(4)));

    private final Sql sql;

    public KeyTable(Sql sql) {
        this.sql = sql;
    }

    public Optional<Stored> withId(String id) {
        return sql.first(SELECT + "WHERE id = ?", STORED, id);
    }

    public Optional<Stored> named(String name) {
        return sql.first(SELECT + "WHERE name = ?", STORED, name);
    }

    public List<AccessKey> all() {
        return sql.list(SELECT + "ORDER BY name", STORED).stream()
                .map(Stored::key)
                .toList();
    }

    public void put(Stored stored) {
        sql.update(
                "INSERT INTO access_keys (name, id, salt, sha256, state) VALUES (?, ?, ?, ?, ?)",
                stored.key.name(),
                stored.id,
                stored.hash.salt(),
                stored.hash.sha256(),
                new String(Json.MAPPER.writeValueAsBytes(stored.key), UTF_8));
    }

    public void delete(String name) {
        sql.update("DELETE FROM access_keys WHERE name = ?", name);
    }
}
