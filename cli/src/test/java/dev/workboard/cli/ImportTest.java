package dev.workboard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.server.Server;
import dev.workboard.sql.Sql;
import dev.workboard.sql.SqliteDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class ImportTest {
    private static final Path FIXTURES = Path.of("src/test/resources/openclaw");
    private static final JsonNode LIST = JsonMapper.shared().readTree(FIXTURES.resolve("list.json"));

    @TempDir
    Path folder;

    private Shell shell;

    @BeforeEach
    void openShell() {
        shell = Shell.on(folder.resolve("data"));
    }

    private JsonNode call(String method, String params) {
        Shell.Result result = shell.run("call", method, params);
        result.ok();
        return result.json();
    }

    private Shell.Result importing(String text) throws IOException {
        return shell.run(
                "import", Files.writeString(folder.resolve("cards.csv"), text).toString());
    }

    @Test
    void openClawsDatabaseArrivesWholeBesideARunningServer() throws IOException {
        Path file = Files.copy(
                FIXTURES.resolve("workboard.sqlite"),
                Files.createDirectory(folder.resolve("theirs")).resolve("workboard.sqlite"));
        try (Server server = shell.serve()) {
            assertThat(shell.run("import", file.toString(), "--dry-run").ok())
                    .isEqualTo("Would import 39 cards, 2 boards and 2 subscriptions.\n");
            assertThat(shell.run("list").ok()).isEmpty();
            shell.run("import", file.toString()).ok();
            assertThat(shell.run("import", file.toString()).ok())
                    .startsWith("Imported 0 cards, 0 boards and 0 subscriptions.");
            assertThat(file).hasSameBinaryContentAs(FIXTURES.resolve("workboard.sqlite"));
            assertThat(file.getParent().toFile().list()).hasSize(1);

            JsonNode listed = call("cards.list", "{}");
            for (int i = 0; i < LIST.get("cards").size(); i++) {
                assertThat(listed.get("cards").get(i))
                        .isEqualTo(LIST.get("cards").get(i));
            }
            listed.get("boards")
                    .forEach(board -> ((ObjectNode) board).remove("settingsUpdatedAt")); // OpenClaw has none
            assertThat(listed.get("boards")).isEqualTo(LIST.get("boards"));
            shell.run("verify").ok();

            JsonNode bytes = call("cards.export", "{}")
                    .get("attachments")
                    .valueStream()
                    .filter(one -> one.get("fileName").asString().equals("bytes.bin"))
                    .findFirst()
                    .orElseThrow();
            assertThat(Base64.getDecoder()
                            .decode(call("cards.attachments.get", "{\"id\":" + bytes.get("id") + "}")
                                    .get("contentBase64")
                                    .asString()))
                    .hasSize(256)
                    .startsWith(0, 1, 2)
                    .endsWith(-1);
            JsonNode claimed = LIST.get("cards")
                    .valueStream()
                    .filter(card -> card.get("metadata").has("claim"))
                    .findFirst()
                    .orElseThrow()
                    .get("id");
            assertThat(call("cards.heartbeat", "{\"id\":" + claimed + ",\"token\":\"fixture-claim-token\"}")
                            .at("/card/metadata/claim/ownerId")
                            .asString())
                    .isEqualTo("beta");
            assertThat(shell.run("history", claimed.asString()).ok())
                    .contains("CardImported from workboard.sqlite")
                    .doesNotContain("fixture-claim-token");
            JsonNode subscription =
                    call("notifications.list", "{\"boardId\":\"web\"}").at("/subscriptions/0");
            assertThat(subscription.get("target").asString()).isEqualTo("shop-team");
            assertThat(call("notifications.events", "{\"subscriptionId\":" + subscription.get("id") + "}")
                            .get("events"))
                    .hasSize(1);
        }
    }

    @Test
    void whatAGatewayHasOnlyInItsWriteAheadLogIsRead() throws IOException {
        Path file = Files.copy(FIXTURES.resolve("workboard.sqlite"), folder.resolve("workboard.sqlite"));
        try (Sql gateway = new SqliteDatabase(file).connect()) {
            gateway.update("UPDATE workboard_cards SET title = 'Renamed lately' WHERE status = 'running'");
            shell.run("import", file.toString()).ok();
        }
        assertThat(shell.run("list", "--status", "running").ok()).contains("Renamed lately");
    }

    @Test
    void aJsonExportImportsAndExportsTheSameAgain() {
        assertThat(shell.run("import", FIXTURES.resolve("export.json").toString())
                        .ok())
                .contains("39 cards", "2 attachments without their content");
        ObjectNode theirs = (ObjectNode) JsonMapper.shared().readTree(FIXTURES.resolve("export.json"));
        assertThat((JsonNode) ((ObjectNode) shell.run("export").json()).without("exportedAt"))
                .isEqualTo(theirs.without("exportedAt"));
    }

    @Test
    void boardsExportedApartFindEachOtherOrKeepPlainLinks() {
        shell.run("import", FIXTURES.resolve("export.json").toString()).ok();
        Shell other = Shell.on(folder.resolve("other"));
        for (String board : List.of("web", "ops", "default")) {
            String file = folder.resolve(board + ".json").toString();
            shell.run("export", "--board", board, "-o", file).ok();
            other.run("import", file).ok();
            other.run("verify").ok();
        }
        assertThat(other.run("stats").ok()).startsWith("cards         39");
    }

    @Test
    void aSheetAsPeopleSaveItReadsLikeACleanOne() throws IOException {
        String saved = String.join(
                "\r\n",
                "\uFEFFSprint 12;;;",
                "",
                "ID;TITLE;Status;Priority ;Labels;Description;Depends on;Effort",
                "1;\"Fix; it\";To Do;HIGH;a, b;\"two",
                "lines\";;3",
                ";;;;;;;",
                "2;Crème;Backlog;;;;1;",
                "```");
        assertThat(importing(saved).ok())
                .isEqualTo("Imported 2 cards, 0 boards and 0 subscriptions.\nThese columns are left out: Effort.\n");
        assertThat(importing(saved).ok()).startsWith("Imported 0 cards");
        JsonNode cards = call("cards.list", "{}").get("cards");
        assertThat(((ObjectNode) cards.get(1).deepCopy())
                        .retain("title", "status", "priority", "labels", "notes", "taskId")
                        .toString())
                .isEqualTo(
                        "{\"title\":\"Fix; it\",\"status\":\"todo\",\"priority\":\"high\",\"labels\":[\"a\",\"b\"],\"notes\":\"two\\nlines\",\"taskId\":\"1\"}");
        assertThat(shell.run("explain", cards.at("/0/id").asString()).ok())
                .contains("parent_not_done", cards.at("/1/id").asString());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "title,position~A,1~~B,far|Row 4: position",
                "title,notes~A,x~,y|Row 3: title is required",
                "id,title,parents~1,A,2~2,B,1|depends on itself",
                "{\"cards\": [{\"id\": \"a\", \"title\": \"A\"}, {\"id\": \"b\"}]}|Card 2: title is required",
                "{\"cards\": [|not valid JSON, at line 1"
            })
    void anErrorNamesTheRowAndTheCauseAndNothingIsImported(String lines, String cause) throws IOException {
        assertThat(importing(lines.replace('~', '\n')).failure()).contains(cause);
        assertThat(shell.run("log").ok()).isEmpty();
    }

    @Test
    void exportedTextStaysTextAndComesBackTheSame() throws IOException {
        List<String> titles = List.of(
                "=1+1", "+1", "-1", "@SUM(A1)", "'=kept", "＝1", "say \"hi\";=2", "<script> [x](javascript:y) # 1. *é*");
        titles.forEach(title -> shell.create("--notes", "# Heading\n    =code", "--", title));
        String csv = shell.run("export", "--format", "csv").ok();
        assertThat(csv)
                .startsWith("\uFEFFid,title,")
                .contains("\"'=1+1\"", "\"'@SUM(A1)\"", "\"''=kept\"")
                .doesNotContainPattern("(^|,|\r\n)\"?[=+\\-@＝]");
        assertThat(shell.run("export", "--format", "markdown").ok())
                .contains("### \\<script\\> \\[x\\](javascript:y) \\# 1. \\*é\\*", "> \\# Heading\n> \\=code");

        Shell original = shell;
        shell = Shell.on(folder.resolve("copy"));
        importing(csv).ok();
        assertThat(shell.run("export", "--format", "csv").ok())
                .isEqualTo(original.run("export", "--format", "csv").ok());
    }
}
