package dev.workboard.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Exports of trackers, all the way into the log. The module maintenance tests what is read from each. */
class TrackerImportTest {
    private static final Path FIXTURES = Path.of("../api/maintenance/src/test/resources/trackers");

    @TempDir
    Path folder;

    private Shell shell;

    @BeforeEach
    void openShell() {
        shell = Shell.on(folder.resolve("data"));
    }

    private String importing(String fixture) {
        return shell.run("import", FIXTURES.resolve(fixture).toString()).ok();
    }

    private Shell.Result importingText(String text) throws IOException {
        return shell.run(
                "import", Files.writeString(folder.resolve("export"), text).toString());
    }

    private Map<String, JsonNode> cards() {
        return shell.run("export")
                .json()
                .get("cards")
                .valueStream()
                .collect(Collectors.toMap(card -> card.get("title").asString(), card -> card));
    }

    @ParameterizedTest
    @ValueSource(strings = {"jira.csv", "linear.csv", "gh.json", "beads.jsonl"})
    void anExportIsImportedOnceAndItsEpicCountsItsParts(String fixture) {
        assertThat(importing(fixture)).startsWith("Imported 4 cards").contains("are left out: ");
        assertThat(importing(fixture)).startsWith("Imported 0 cards");

        Map<String, JsonNode> cards = cards();
        assertThat(cards.get("Checkout").get("parts").toString()).isEqualTo("{\"total\":2,\"done\":1}");
        assertThat(cards.get("Payment").at("/metadata/links/0/type").asString()).isEqualTo("parent");
        shell.run("verify").ok();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Résumé,Clé de ticket,État,Priorité,Responsable,Création                         | En cours,Haute,kim,02/févr./26 9:15 PM
            Resumen,Clave de incidencia,Estado,Prioridad,Responsable,Creada                 | En curso,Alta,kim,02/feb/26 9:15 p. m.
            Zusammenfassung,Vorgangsschlüssel,Status,Priorität,Zugewiesene Person,Erstellt  | In Arbeit,Hoch,kim,02/Feb./26 21:15
            Resumo,Chave da item,Status,Prioridade,Responsável,Criado                       | Em andamento,Alta,kim,02/fev/26 9:15 PM
            要約,課題キー,ステータス,優先度,担当者,作成日                                      | 進行中,高,kim,2026/02/02 21:15
            概要,问题关键字,状态,优先级,经办人,创建日期                                        | 处理中,高,kim,02/二月/26 9:15 下午
            概要,事务关键字,状态,优先级,经办人,已创建                                          | 处理中,高,kim,02/2月/26 9:15 下午
            Summary,Issue key,Status,Status Category,Priority,Assignee,Created              | Baking,In Progress,P1-Soon,kim,02/Feb/26 9:15 PM
            """)
    void jiraIsReadInItsUsersLanguage(String header, String cells) throws IOException {
        importingText(header + "\nPaint,A-1," + cells).ok();

        JsonNode card = cards().get("Paint");
        assertThat(card.get("status").asString()).isEqualTo("running");
        assertThat(card.get("priority").asString()).isEqualTo("high");
        assertThat(card.at("/labels/0").asString()).isEqualTo("@kim");
        assertThat(Instant.ofEpochMilli(card.get("createdAt").asLong())
                        .atZone(ZoneId.systemDefault())
                        .toLocalDateTime())
                .hasToString("2026-02-02T21:15");
    }

    @Test
    void anyColumnCanBeNamedAndASpreadsheetsHabitsLoseNothing() throws IOException {
        Path file = Files.writeString(folder.resolve("sheet.csv"), """
                id,Onderwerp,parents,completed
                "1,024",Parent,,2026-01-05
                7,Child,"1,024",
                8,Other child,1024,
                """);
        assertThat(shell.run("import", file.toString(), "--map", "Onderwerp=title")
                        .ok())
                .contains("as done");

        Map<String, JsonNode> cards = cards();
        assertThat(cards.get("Parent").get("status").asString()).isEqualTo("done");
        assertThat(List.of(cards.get("Child"), cards.get("Other child")))
                .allMatch(child -> child.at("/metadata/links/0/targetCardId")
                        .equals(cards.get("Parent").get("id")));
    }

    @Test
    void beadsHookedAndDeferredIssuesKeepTheirMeanings() throws IOException {
        importingText("""
                {"id":"b-1","title":"Hooked","status":"hooked","priority":2}
                {"id":"b-2","title":"Later","status":"open","priority":2,"defer_until":"2099-01-01T00:00:00Z"}
                """).ok();

        assertThat(cards().get("Hooked").get("status").asString()).isEqualTo("running");
        assertThat(cards().get("Later").get("status").asString()).isEqualTo("scheduled");
        assertThat(cards().get("Later").at("/metadata/automation/scheduledAt").asLong())
                .isEqualTo(4_070_908_800_000L);
    }

    @Test
    void theOptionsNameMeaningsAndABoard() {
        String jira = FIXTURES.resolve("jira.csv").toString();
        assertThat(shell.run("import", jira, "--dry-run").ok()).contains("In QA", "Whenever");

        assertThat(shell.run("import", jira, "--map", "in qa=review", "--map", "Whenever=low", "--board", "shop")
                        .ok())
                .doesNotContain("In QA", "Whenever");
        assertThat(shell.run("list", "--board", "shop", "--status", "review").ok())
                .contains("Payment", "low");
    }

    @Test
    void anIssueIsKnownAgainByItsKeyInEitherOfGitHubsShapes() {
        importing("gh.json");

        assertThat(importing("github-rest.json"))
                .startsWith("Imported 1 card")
                .contains("Pull requests, which are left out: 1");
        Map<String, JsonNode> cards = cards();
        assertThat(cards).doesNotContainKey("Basket, renamed");
        assertThat(cards.get("Receipts").get("sourceUrl").asString())
                .isEqualTo("https://github.com/example/shop/issues/5");
        assertThat(cards.get("Checkout").at("/parts/total").asInt()).isEqualTo(3);
    }

    @Test
    void textOverALimitIsKeptWholeInAnAttachmentAmongThousandsOfColumns() throws IOException {
        String text = "Très long. ".repeat(1000).strip();
        importingText("Summary,Issue key,Description" + ",Comment".repeat(3000) + "\nLong,A-1," + text
                        + ",".repeat(3000))
                .ok();

        JsonNode attachment = cards().get("Long").at("/metadata/attachments/0/id");
        assertThat(Base64.getDecoder()
                        .decode(shell.run("call", "cards.attachments.get", "{\"id\":" + attachment + "}")
                                .json()
                                .get("contentBase64")
                                .asString()))
                .asString(UTF_8)
                .isEqualTo(text);
    }
}
