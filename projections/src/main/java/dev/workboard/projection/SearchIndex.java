package dev.workboard.projection;

import dev.workboard.sql.Sql;

/**
 * The full-text index of the rows in {@code search_parts}. It takes new rows in when the server is idle, or when many have gathered, and a search
 * reads through those that it lacks. It uses plain statements and no triggers, which lets FTS5 keep new words in memory until the commit.
 */
record SearchIndex(Sql sql) {
    /** A search reads this many rows in some milliseconds. */
    private static final int MOST_WAITING = 20_000;

    /** Taking in this many rows keeps a reader waiting for no longer than a batch of events does. */
    private static final int ROWS_AT_ONCE = 2000;

    private long waiting() {
        return sql.number("SELECT (SELECT max(number) FROM search_parts) - indexed FROM search_progress");
    }

    /** Takes some of the waiting rows in, and returns whether more are left. */
    boolean advance() {
        long waiting = waiting();
        if (waiting > 0) {
            long rows = Math.min(waiting, ROWS_AT_ONCE);
            sql.update(
                    "INSERT INTO search (rowid, words) SELECT number, words FROM search_parts, search_progress WHERE number > indexed AND number <= indexed + ?",
                    rows);
            sql.update("UPDATE search_progress SET indexed = indexed + ?", rows);
        }
        return waiting > ROWS_AT_ONCE;
    }

    void keepWithinBound() {
        while (waiting() > MOST_WAITING) {
            advance();
        }
    }

    /** Deletes a row. SQLite gives a deleted last number to the next row, which must not pass for indexed. */
    void delete(long number, String words) {
        sql.update("DELETE FROM search_parts WHERE number = ?", number);
        if (number <= sql.number("SELECT indexed FROM search_progress")) {
            sql.update("INSERT INTO search (search, rowid, words) VALUES ('delete', ?, ?)", number, words);
        }
        sql.update(
                "UPDATE search_progress SET indexed = min(indexed, coalesce((SELECT max(number) FROM search_parts), 0))");
    }

    /** Makes it anew, so that it keeps no trace of deleted rows. */
    void rebuild() {
        sql.update("INSERT INTO search (search) VALUES ('rebuild')");
        sql.update("UPDATE search_progress SET indexed = coalesce((SELECT max(number) FROM search_parts), 0)");
    }
}
