package dev.workboard.protocol.param;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Refusal.Reason;
import dev.workboard.protocol.CatalogFixture;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ToolArgumentsTest extends CatalogFixture {
    private JsonNode use(String tool, Object... args) {
        return catalog.tool(TOKEN, "alpha", tool, args).ok();
    }

    @Test
    void aValueInAStringIsReadForWhatItIs() {
        Map.of(
                        "[\"a, b\",\"c\"]", List.of("a, b", "c"),
                        "['a', 2030]", List.of("a", "2030"),
                        "[a, b]", List.of("a", "b"),
                        "[bug], [ui]", List.of("[bug]", "[ui]"),
                        "null", List.<String>of())
                .forEach((sent, read) -> assertThat(
                                each(use("create", "title", "A", "labels", sent).at("/card/labels"), ""))
                        .as(sent)
                        .isEqualTo(read));
        catalog.tool(TOKEN, "alpha", "create", "title", "A", "labels", "[\"a\", \"b")
                .refused(Reason.INVALID_PARAMETER)
                .about("labels");
        assertThat(each(
                        catalog.card(catalog.create("A", "labels", "[\"a\",\"b\"]"))
                                .get("labels"),
                        ""))
                .containsExactly("a", "b");

        JsonNode card = use(
                        "create",
                        "title",
                        42,
                        "notes",
                        "[1, 2]",
                        "priority",
                        "High",
                        "maxRetries",
                        "3",
                        "workspace",
                        "{\"kind\":\"scratch\"}")
                .get("card");
        assertThat(Stream.of(
                                "/title",
                                "/notes",
                                "/priority",
                                "/metadata/automation/maxRetries",
                                "/metadata/automation/workspace/kind")
                        .map(at -> card.at(at).asString()))
                .containsExactly("42", "[1, 2]", "high", "3", "scratch");
        JsonNode split = use(
                "decompose",
                "id",
                card.get("id"),
                "children",
                "[{\"title\":\"B\",\"description\":\"C\"}]",
                "completeParent",
                "False");
        assertThat(split.at("/parent/status").asString()).isEqualTo("todo");
        assertThat(split.at("/children/0/notes").asString()).isEqualTo("C");
    }

    @Test
    void synonymsAreTakenAndWhatHasNoEffectIsNamed() {
        String parent = catalog.create("Parent");
        JsonNode made = use(
                "create",
                "title",
                "A",
                "description",
                "Oak",
                "assignee",
                "beta",
                "depends_on",
                parent,
                "board",
                "ops",
                "colour",
                "red",
                "name",
                "B",
                "tenant",
                map("a", 1));
        assertThat(Stream.of("/notes", "/agentId", "/metadata/links/0/targetCardId", "/metadata/automation/boardId")
                        .map(at -> made.get("card").at(at).asString()))
                .containsExactly("Oak", "beta", parent, "ops");
        assertThat(each(made.get("ignoredArguments"), ""))
                .map(line -> line.substring(0, line.indexOf(':')))
                .containsExactly("colour", "name", "tenant");
        assertThat(use("proof", "cardId", parent, "status", "fine")
                        .at("/ignoredArguments/0")
                        .asString())
                .contains("status", "passed");
        assertThat(use("read", "id", parent, "colour", "").has("ignoredArguments"))
                .isFalse();
    }

    @Test
    void datesAndDurationsMeanWhatAModelMeans() {
        long time = Instant.parse("2090-01-31T00:00:00Z").toEpochMilli();
        for (Object sent : List.of(
                time, time / 1000, "" + time / 1000, "2090-01-31", "2090-01-31 00:00", "2090-01-31T02:00:00+02:00")) {
            JsonNode automation = use("create", "title", "A", "scheduledAt", sent, "maxRuntimeSeconds", 0)
                    .at("/card/metadata/automation");
            assertThat(automation.get("scheduledAt").asLong()).as("%s", sent).isEqualTo(time);
            assertThat(automation.has("maxRuntimeSeconds")).isFalse();
        }
        catalog.tool(TOKEN, "alpha", "create", "title", "A", "scheduledAt", "soon")
                .refused(Reason.INVALID_PARAMETER)
                .about("scheduledAt");
        JsonNode claim =
                use("claim", "id", catalog.create("B"), "ttlSeconds", 0).at("/card/metadata/claim");
        assertThat(claim.get("expiresAt").asLong() - claim.get("claimedAt").asLong())
                .isEqualTo(1_800_000);
    }

    @Test
    void aRepeatedCompleteIsNotToldToClaim() {
        String id = catalog.create("A");
        use("claim", "id", id);
        use("complete", "id", id);
        assertThat(catalog.tool(TOKEN, "alpha", "complete", "id", id)
                        .refused(Reason.NOT_CLAIMED)
                        .message())
                .contains("already completed")
                .doesNotContain("Claim it");
    }
}
