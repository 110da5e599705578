package dev.workboard.projection;

import dev.workboard.sql.ReaderPool;
import dev.workboard.sql.Sql;
import dev.workboard.sql.Sqlite;
import java.util.List;
import java.util.function.Function;

/** Connections on which the views hold only the rows of some boards. Every query of a limited key runs on one. */
final class LimitedViews implements AutoCloseable {
    private static final String SCRIPT = ViewsFile.resource("limited-views.sql");

    /** The full-text index gives only numbers, which lead to cards through {@code search_parts}. */
    private static final String TABLES_WITHOUT_VIEW = """
            SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite%'
            AND name NOT IN (SELECT name FROM sqlite_temp_schema)""";

    private final ReaderPool readers;

    LimitedViews(Sqlite file) {
        readers = new ReaderPool(file, LimitedViews::prepare);
    }

    private static void prepare(Sql sql) {
        sql.script(SCRIPT);
        sql.list(TABLES_WITHOUT_VIEW, row -> row.getString(1))
                .forEach(table -> sql.script(
                        "CREATE TEMP VIEW %1$s AS SELECT 0 AS rowid, * FROM main.%1$s WHERE FALSE".formatted(table)));
    }

    /** The list of boards goes when the read's transaction is rolled back. */
    <T> T read(List<String> boards, Function<Sql, T> query) {
        return readers.read(sql -> {
            boards.forEach(board -> sql.update("INSERT INTO own_boards VALUES (?)", board));
            return query.apply(sql);
        });
    }

    @Override
    public void close() {
        readers.close();
    }
}
