package dev.workboard.projection;

import dev.workboard.concurrent.Scheduler;
import dev.workboard.sql.Sql;
import dev.workboard.testkit.GivenEvents;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;

/** The fixture for a view: given events, then the rows that a statement finds in the views file. */
abstract class ProjectionFixture extends GivenEvents {
    private @Nullable Views views;

    @AfterEach
    void closeViews() {
        if (views != null) {
            views.close();
            views = null;
        }
    }

    final Path viewsFile() {
        return folder.resolve("views.sqlite");
    }

    /** Opens the views file, if it is not open, without projecting anything. */
    final Views open() {
        if (views == null) {
            views = new Views(viewsFile(), store.log, new Scheduler());
        }
        return views;
    }

    /** Projects all the events given so far, and reads the views. Each use ends a batch of the projectors. */
    final <T> T read(Function<Sql, T> query) {
        if (views == null) {
            open().start();
        }
        views.current().join();
        return views.read(query);
    }

    /** The rows that the statement finds, each with its columns as text and separated by spaces. */
    final List<String> rows(String select) {
        return read(sql -> rows(sql, select));
    }

    static List<String> rows(Sql sql, String select) {
        return sql.list(select, row -> {
            StringJoiner columns = new StringJoiner(" ");
            for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
                columns.add(row.getString(i));
            }
            return columns.toString();
        });
    }
}
