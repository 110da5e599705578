package dev.workboard.maintenance.importing;

import static dev.workboard.testkit.JsonValues.each;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Each fixture is the same small project, in the shape of one tracker's export. */
class TrackersTest {
    private static final Path FIXTURES = Path.of("src/test/resources/trackers");

    @ParameterizedTest
    @ValueSource(strings = {"jira.csv", "linear.csv", "gh.json", "beads.jsonl"})
    void anExportBringsItsTextEpicsDependenciesAndEndings(String fixture) throws IOException {
        ReadFile read = ReadFile.of(FIXTURES.resolve(fixture));

        assertThat(read.cards()).containsOnlyKeys("Checkout", "Basket", "Payment", "Coupons");
        assertThat(read.warnings()).contains("are left out: ");
        JsonNode basket = read.card("Basket");
        assertThat(basket.get("status").asString()).isEqualTo("done");
        assertThat(basket.get("notes").asString()).isEqualTo("Keep it, even\nover night.");
        assertThat(each(basket.get("labels"), "")).containsExactly("web", "café");
        assertThat(basket.get("partOf")).isEqualTo(read.card("Checkout").get("id"));
        assertThat(read.card("Payment").at("/metadata/links/0/type").asString()).isEqualTo("parent");
        assertThat(read.card("Payment").at("/metadata/links/0/targetCardId")).isEqualTo(basket.get("id"));
        assertThat(read.card("Coupons").get("metadata").has("archivedAt")).isTrue();
    }

    @Test
    void guessesAreNamedAndAMapOverridesThem() throws IOException {
        Path jira = FIXTURES.resolve("jira.csv");
        assertThat(ReadFile.of(jira).warnings())
                .contains(
                        "\"Live\" as done",
                        "\"In QA\" as backlog",
                        "\"Whenever\" as normal",
                        "Custom field (Story Points)")
                .doesNotContain("Rank");

        ReadFile mapped = ReadFile.of(jira, "shop", Map.of("in qa", "review", "Whenever", "low"));
        assertThat(mapped.warnings()).doesNotContain("In QA", "Whenever");
        assertThat(Stream.of("boardId", "status", "priority")
                        .map(mapped.card("Payment")::get)
                        .map(JsonNode::asString))
                .containsExactly("shop", "review", "low");
        assertThat(mapped.card("Basket").at("/metadata/comments/0/body").asString())
                .endsWith("Looks good; ship it.");
    }

    @Test
    void trellosListsAreStatusesAndItsChecklistsNotes() throws IOException {
        ReadFile read = ReadFile.of(FIXTURES.resolve("trello.json"));

        assertThat(read.warnings()).contains("\"Next spring\" as backlog");
        assertThat(read.card("Checkout").get("notes").asString()).isEqualTo("## Steps\n\n- [x] Choose\n- [ ] Pay");
        assertThat(read.card("Basket").get("status").asString()).isEqualTo("done");
        assertThat(read.card("Basket").at("/metadata/comments/0/body").asString())
                .isEqualTo("reviewer: Shipped.");
        assertThat(read.card("Coupons").get("metadata").has("archivedAt")).isTrue();
    }
}
