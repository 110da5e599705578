package dev.workboard.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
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
