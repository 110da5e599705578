package dev.workboard.server;

import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.workboard.command.WriterMonitor;
import dev.workboard.command.card.CardPatch;
import dev.workboard.command.card.Target;
import dev.workboard.command.card.UpdateCard;
import dev.workboard.domain.Actor;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Field;
import dev.workboard.domain.card.Fields;
import dev.workboard.log.EventLog;
import dev.workboard.maintenance.DirectStore;
import dev.workboard.maintenance.Verification;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.SetupException;
import dev.workboard.server.testing.TestServer;
import dev.workboard.sql.Sql;
import dev.workboard.sql.Sqlite;
import dev.workboard.sql.SqliteDatabase;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ViewsTest {
    @TempDir
    Path data;

    private List<String> titlesAfterRestart(String... added) {
        try (TestServer server = new TestServer(data)) {
            Arrays.stream(added).forEach(server::create);
            return each(server.call("cards.list").get("cards"), "/title");
        }
    }

    @Test
    void aMissingDamagedOrOutdatedViewsFileIsRebuilt() throws IOException {
        titlesAfterRestart("A", "B");
        Path views = data.resolve("views.sqlite");
        Files.delete(views);
        assertThat(titlesAfterRestart()).containsExactly("A", "B");
        Files.writeString(views, "not a database, though long enough to be taken for one".repeat(100));
        assertThat(titlesAfterRestart()).containsExactly("A", "B");
        try (Sql sql = Sqlite.rebuildable(views).connect()) {
            sql.script("DELETE FROM cards; PRAGMA user_version = 1");
        }
        assertThat(titlesAfterRestart()).containsExactly("A", "B");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cards", "card_states", "search_parts"})
    void damageInTheMiddleOfTheViewsIsMendedWhenItIsMet(String table) throws IOException {
        titlesAfterRestart("A", "B");
        overwrite(data.resolve("views.sqlite"), "SELECT rootpage FROM sqlite_schema WHERE name = '" + table + "'");

        assertThat(titlesAfterRestart("C")).containsExactly("A", "B", "C");
    }

    @Test
    void aDamagedRowIsMendedWhileTheServerRuns() {
        try (TestServer server = new TestServer(data)) {
            String id = server.create("A");
            assertThat(server.card(id).get("title").asString()).isEqualTo("A");
            try (Sql sql = Sqlite.rebuildable(server.folder.views()).connect()) {
                sql.update("UPDATE card_states SET state = x'00'");
            }
            assertThat(server.card(id).get("title").asString()).isEqualTo("A");
        }
    }

    @Test
    void aDamagedPageOfTheLogIsNamedByPosition() throws IOException {
        titlesAfterRestart(IntStream.range(0, 60).mapToObj(i -> "Card " + i).toArray(String[]::new));
        Files.delete(data.resolve("views.sqlite"));
        long before = overwrite(data.resolve("events.sqlite"), """
      SELECT pageno, lag(ncell) OVER (ORDER BY path) FROM dbstat WHERE name = 'events' AND pagetype = 'leaf' ORDER BY path LIMIT 1 OFFSET 1""");

        assertThatThrownBy(this::titlesAfterRestart).hasMessageContaining("position " + (before + 1) + " of the log");
        try (DirectStore store = new DirectStore(new DataFolder(data))) {
            assertThatThrownBy(() -> Verification.of(store, null, (step, done, total) -> {}))
                    .hasMessageStartingWith("Position " + (before + 1) + " ");
        }
    }

    /** Blanks the page in the statement's first column, and returns its last column. */
    private static long overwrite(Path file, String selectPage) throws IOException {
        long page;
        long last;
        try (Sql sql = Sqlite.rebuildable(file).connect()) {
            page = sql.number(selectPage);
            last = sql.first(selectPage, row -> row.getLong(row.getMetaData().getColumnCount()))
                    .orElseThrow();
        }
        try (RandomAccessFile bytes = new RandomAccessFile(file.toFile(), "rw")) {
            bytes.seek((page - 1) * 4096);
            bytes.write(new byte[4096]);
        }
        return last;
    }

    @Test
    void viewsOfAnotherLogAreNotBelieved() throws IOException {
        titlesAfterRestart("Old");
        Path kept = Files.copy(data.resolve("views.sqlite"), data.resolve("kept"));
        Files.delete(data.resolve("events.sqlite"));
        assertThat(titlesAfterRestart("New", "Newer")).containsExactly("New", "Newer");
        Files.move(kept, data.resolve("views.sqlite"), StandardCopyOption.REPLACE_EXISTING);
        assertThat(titlesAfterRestart()).containsExactly("New", "Newer");
    }

    @Test
    void anUnreadableEventIsNamedByPositionAndNeverSkipped() throws IOException {
        titlesAfterRestart("A", "B", "C");
        Files.delete(data.resolve("views.sqlite"));
        try (Sql sql = new SqliteDatabase(data.resolve("events.sqlite")).connect()) {
            sql.update("UPDATE events SET payload = '{' WHERE position = 2");
        }
        assertThatThrownBy(this::titlesAfterRestart)
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("position 2");
    }

    @Test
    void anotherProcesssWriteIsNoticed() {
        try (TestServer server = new TestServer(data);
                EventLog log = EventLog.open(new SqliteDatabase(server.folder.log()));
                dev.workboard.command.Writer other = dev.workboard.command.Writer.start(
                        log, InstantSource.system(), () -> UUID.randomUUID().toString(), WriterMonitor.NONE)) {
            String id = server.create("Mine");
            other.send(
                            new UpdateCard(
                                    Target.of(new CardId(id)), CardPatch.of(Fields.NONE.with(Field.TITLE, "Theirs"))),
                            Actor.system("other"))
                    .join();
            await().until(() -> server.card(id).get("title").asString().equals("Theirs"));
            assertThat(server.call("cards.comment", "id", id, "body", "Seen")
                            .at("/card/title")
                            .asString())
                    .isEqualTo("Theirs");
        }
    }
}
