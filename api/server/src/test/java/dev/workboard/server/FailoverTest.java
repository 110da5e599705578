package dev.workboard.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.workboard.command.guard.Guards;
import dev.workboard.maintenance.DirectStore;
import dev.workboard.maintenance.Verification;
import dev.workboard.maintenance.progress.ProgressMeter;
import dev.workboard.server.testing.ServerTest;
import dev.workboard.sql.Database;
import dev.workboard.sql.Sql;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The database goes back to an earlier state under a running node, as when a replica that lagged takes over. */
@Tag("both-databases")
@Tag("slow")
class FailoverTest extends ServerTest {
    private static final List<String> TABLES = List.of("events", "snapshots");

    private void inOneTransaction(Consumer<Sql> work) {
        Database database = server.folder.database();
        try (Sql sql = database.connectWriter()) {
            database.beginWrite(sql);
            work.accept(sql);
            sql.update("COMMIT");
        }
    }

    private void keepReplica(String name) {
        inOneTransaction(sql ->
                TABLES.forEach(table -> sql.update("CREATE TABLE " + name + table + " AS SELECT * FROM " + table)));
    }

    private void failOverTo(String name) {
        inOneTransaction(sql -> {
            for (String table : TABLES) {
                sql.update("DELETE FROM " + table);
                sql.update("INSERT INTO " + table + " SELECT * FROM " + name + table);
            }
            new Guards(sql).rebuildFromLog();
        });
    }

    private void awaitTitle(String id, String title) {
        await().ignoreExceptions()
                .untilAsserted(() ->
                        assertThat(server.card(id).get("title").asString()).isEqualTo(title));
    }

    @Test
    void aShorterLogAndThenADifferentOneOfTheSameLengthAreBothNoticed() {
        String id = server.create("Replicated");
        keepReplica("short_");
        server.call("cards.update", "id", id, "title", "Lost");
        awaitTitle(id, "Lost");
        keepReplica("other_");

        failOverTo("short_");
        awaitTitle(id, "Replicated");
        server.call("cards.update", "id", id, "title", "Written anew");
        failOverTo("other_");
        await().ignoreExceptions()
                .untilAsserted(() -> assertThat(server.call("cards.comment", "id", id, "body", "On what?")
                                .at("/card/title")
                                .asString())
                        .isEqualTo("Lost"));

        awaitTitle(id, "Lost");
        try (DirectStore store = new DirectStore(server.folder)) {
            Verification.of(store, null, ProgressMeter.NONE);
        }
    }
}
