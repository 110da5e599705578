package dev.workboard.table;

import dev.workboard.sql.Sql;
import java.util.Optional;

/** How far each durable reaction has come in the log. */
public record ProcessorPositionTable(Sql sql) {
    public Optional<Long> find(String processor) {
        return sql.first("SELECT position FROM processor_positions WHERE name = ?", row -> row.getLong(1), processor);
    }

    /** A position never goes back, so a node that has just lost the lead cannot undo its successor's progress. */
    public void advance(String processor, long position) {
        sql.update("""
                INSERT INTO processor_positions (name, position) VALUES (?, ?)
                ON CONFLICT (name) DO UPDATE SET position = excluded.position
                WHERE excluded.position > processor_positions.position""", processor, position);
    }

    public void forget(String processor) {
        sql.update("DELETE FROM processor_positions WHERE name = ?", processor);
    }
}
