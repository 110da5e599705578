package dev.workboard.server;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.map;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.maintenance.Backups;
import dev.workboard.maintenance.DirectStore;
import dev.workboard.maintenance.Verification;
import dev.workboard.maintenance.progress.ProgressMeter;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.wire.RequestFault;
import dev.workboard.server.testing.TestServer;
import dev.workboard.sql.PostgresDatabase;
import dev.workboard.sql.Sql;
import dev.workboard.testkit.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What PostgreSQL limits or keeps, and SQLite does not. */
@Tag("slow")
class PostgresTest {
    @TempDir
    Path root;

    private final Random random = new Random(1);
    private final String url = Postgres.get().newStore();

    /** Text that takes three bytes a character, and cannot be compressed. */
    private String noise(int length) {
        return new String(random.ints(length, 0x4E00, 0x9FFF).toArray(), 0, length);
    }

    private TestServer onPostgres() {
        return new TestServer(root.resolve("postgres"), Map.of(DataFolder.DATABASE_URL, url));
    }

    @Test
    void whateverSqliteHasStoredRestoresIntoPostgres() throws IOException {
        JsonNode cards;
        try (TestServer sqlite = new TestServer(root.resolve("sqlite"))) {
            String board = "b".repeat(80);
            String id = sqlite.create(
                    "Nul \0",
                    "notes",
                    "\0",
                    "boardId",
                    board,
                    "status",
                    "ready",
                    "agentId",
                    noise(8192),
                    "sessionKey",
                    noise(8192),
                    "idempotencyKey",
                    noise(160),
                    "tenant",
                    noise(80),
                    "labels",
                    List.of(noise(40), noise(40), "a\0"));
            sqlite.create(
                    "Longest whole key",
                    "boardId",
                    board,
                    "status",
                    "ready",
                    "agentId",
                    noise(600),
                    "labels",
                    List.of(noise(40), noise(40)));
            sqlite.call("cards.claim", "id", sqlite.create("Claimed", "status", "ready"), "ownerId", noise(120));
            sqlite.call("cards.comment", "id", id, "body", "a\0b");
            sqlite.call("notifications.subscribe", "cardId", id, "target", "a\0b");
            // Some of these are refused. What matters is that none is stored in a form that PostgreSQL cannot take.
            for (String text : List.of(noise(120), noise(500), noise(512), noise(8192), "a\0b")) {
                sqlite.rpc(TOKEN, "cards.link", "id", id, "type", "relates_to", "targetCardId", text);
                sqlite.rpc(TOKEN, "sessions.report", "sessions", List.of(map("key", text, "label", text)));
                sqlite.rpc(TOKEN, "sessions.report", "sessions", List.of(map("key", noise(500), "agentId", text)));
                sqlite.rpc(TOKEN, "keys.create", "name", text, "scopes", "read");
                sqlite.rpc(TOKEN, "keys.create", "name", "key" + text.length(), "agentId", text);
                sqlite.tool(TOKEN, text, "create", "title", "By an agent");
                for (String agent : List.of("main", text)) {
                    sqlite.plain("sessions.prompt", "sessionKey", text, "agentId", agent, "text", "a\0b");
                    sqlite.plain(
                            "board.widget.put",
                            "sessionKey",
                            text,
                            "agentId",
                            agent,
                            "name",
                            "w",
                            "content",
                            map("kind", "html", "html", "a\0b"));
                }
            }
            cards = sqlite.call("cards.list").get("cards");
            try (DirectStore store = new DirectStore(sqlite.folder)) {
                Backups.take(store, root.resolve("backup"));
            }
        }

        Backups.restore(
                root.resolve("backup"),
                new DataFolder(Files.createDirectory(root.resolve("postgres")), url),
                ProgressMeter.NONE);

        try (TestServer postgres = onPostgres();
                DirectStore store = new DirectStore(postgres.folder)) {
            assertThat(postgres.call("cards.list").get("cards")).isEqualTo(cards);
            Verification.of(store, null, ProgressMeter.NONE);
        }
    }

    @Test
    void neitherALongAgentIdNorARefusedRowFailsTheCallsBesideIt() {
        try (TestServer server = onPostgres();
                Sql sql = new PostgresDatabase(url).connect()) {
            sql.script("ALTER TABLE events ADD CHECK (payload NOT LIKE '%poison%'); COMMIT");
            List<CompletableFuture<Integer>> calls = IntStream.range(0, 60)
                    .mapToObj(i -> CompletableFuture.supplyAsync(
                            () -> server.rpc(
                                            TOKEN,
                                            "cards.create",
                                            "title",
                                            i % 10 == 5 ? "poison" : "Valid",
                                            "status",
                                            "ready",
                                            "agentId",
                                            noise(i % 10 == 0 ? 3000 : 5))
                                    .status(),
                            task -> new Thread(task).start()))
                    .toList();

            assertThat(IntStream.range(0, 60).filter(i -> calls.get(i).join() != 200))
                    .containsExactly(5, 15, 25, 35, 45, 55);
            assertThat(server.call("cards.list").get("cards")).hasSize(54);
        }
    }

    @Test
    void aRedactionIsNotDoneWhileAnOlderSnapshotKeepsTheRows() {
        PostgresDatabase database = new PostgresDatabase(url);
        try (TestServer server = onPostgres();
                Sql dump = database.connect()) {
            server.create("A secret");
            database.beginRead(dump);
            dump.number("SELECT 1");

            server.rpc(TOKEN, "events.redact", "position", 1, "reason", "Oops.")
                    .refused(RequestFault.UNAVAILABLE)
                    .naming("replication slot");
            dump.rollback();
            server.call("events.redact", "position", 1, "reason", "Oops.");
        }
    }
}
