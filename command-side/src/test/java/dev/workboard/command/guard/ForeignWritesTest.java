package dev.workboard.command.guard;

import static dev.workboard.testkit.CardCommands.edit;
import static dev.workboard.testkit.CardCommands.titled;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.card.CardId;
import dev.workboard.sql.Sql;
import dev.workboard.testkit.TestStore;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** PostgreSQL keeps a statement's plan for as long as the writer's connection lasts. */
@EnabledIfSystemProperty(named = "postgres", matches = "true")
class ForeignWritesTest {
    private static final String INDEX_ENTRIES_READ = """
            SELECT sum(pg_stat_get_xact_tuples_returned(indexrelid)) FROM pg_index
            WHERE indrelid IN (to_regclass('guard_cards'), to_regclass('guard_links'))""";

    @TempDir
    Path folder;

    /** Follows the log's last event, and returns how many index entries of the guard tables that has read. */
    private static long followLast(TestStore store, Sql writer) {
        long before = writer.number(INDEX_ENTRIES_READ);
        long head = store.log.committed();
        assertThat(new ForeignWrites(store.log.database()).follow(writer, new GuardCache(writer), head - 1, head))
                .hasSize(1);
        long read = writer.number(INDEX_ENTRIES_READ) - before;
        writer.rollback();
        return read;
    }

    @Test
    void aPlanThatWasMadeForALongLogAndFewCardsDoesNotScanMany() {
        try (TestStore store = new TestStore(folder);
                Sql writer = store.log.database().connectWriter()) {
            CardId parent = store.create("Parent");
            for (int burst = 0; burst < 4; burst++) {
                IntStream.range(0, 2000)
                        .mapToObj(
                                number -> store.writer.send(edit(parent, titled("Edit " + number)), TestStore.OPERATOR))
                        .toList()
                        .forEach(CompletableFuture::join);
            }
            writer.script("ANALYZE events, guard_cards, guard_links; COMMIT");
            for (int card = 0; card < 50; card++) {
                store.create("Child", card % 2 == 0 ? new CardId[] {parent} : new CardId[0]);
                assertThat(followLast(store, writer)).isBetween(1L, 10L);
            }
        }
    }
}
