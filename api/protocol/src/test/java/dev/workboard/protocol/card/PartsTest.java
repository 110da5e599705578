package dev.workboard.protocol.card;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.command.dispatch.ClaimNext;
import dev.workboard.domain.Refusal.Reason;
import dev.workboard.protocol.CatalogFixture;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag("both-databases")
class PartsTest extends CatalogFixture {
    private String progress(String whole) {
        JsonNode card = catalog.card(whole);
        return card.get("status").asString() + " " + card.at("/parts/done").asInt(0) + "/"
                + card.at("/parts/total").asInt(0);
    }

    private void move(String id, String status) {
        catalog.call("cards.move", "id", id, "status", status);
    }

    @Test
    void aWholeIsDoneWithItsLastPartAndOpenAgainWithAny() {
        String epic = catalog.create("Epic");
        String story = catalog.create("Story", "partOf", epic);
        String task = catalog.create("Task", "partOf", story);
        String chore = catalog.create("Chore", "partOf", epic);
        catalog.tool(TOKEN, "alpha", "claim", "id", task).ok();
        catalog.tool(TOKEN, "alpha", "usage_report", "id", task, "inputTokens", 10, "outputTokens", 5, "costUsd", 0.5)
                .ok();
        catalog.tool(TOKEN, "alpha", "complete", "id", task, "summary", "Did it.")
                .ok();

        assertThat(progress(story)).isEqualTo("done 1/1");
        assertThat(progress(epic)).isEqualTo("todo 1/2");
        assertThat(catalog.card(epic).at("/partsUsage/costUsd").asDouble()).isEqualTo(0.5);

        catalog.call("cards.archive", "id", chore);
        assertThat(progress(epic)).isEqualTo("done 1/1");

        move(task, "todo");
        assertThat(progress(epic)).isEqualTo("todo 0/1");

        catalog.call("cards.delete", "id", story);
        assertThat(progress(epic)).isEqualTo("todo 0/0");
    }

    @Test
    void aWholeIsNeverHandedOutAndItsPartsAreNoLinks() {
        String epic = catalog.create("Epic", "status", "ready", "priority", "urgent");
        for (int number = 0; number < 60; number++) {
            catalog.create("Part " + number, "partOf", epic, "status", "ready");
        }

        assertThat(catalog.node
                        .run(new ClaimNext("alpha", null, List.of(), null, null))
                        .claimed()
                        .card()
                        .title())
                .isEqualTo("Part 0");
        catalog.rpc(TOKEN, "cards.claim", "id", epic, "ownerId", "beta").refused(Reason.HAS_PARTS);
        assertThat(catalog.call("cards.search", "partOf", epic, "limit", 100).get("cards"))
                .hasSize(60);
    }

    @Test
    void nothingCanComeToWaitForItself() {
        String epic = catalog.create("Epic");
        String part = catalog.create("Part", "partOf", epic);

        catalog.rpc(TOKEN, "cards.update", "id", epic, "patch", map("partOf", part))
                .refused(Reason.CYCLE);
        catalog.rpc(TOKEN, "cards.update", "id", epic, "patch", map("partOf", epic))
                .refused(Reason.CYCLE);
        catalog.rpc(TOKEN, "cards.linkDependency", "parentId", epic, "childId", part)
                .refused(Reason.CYCLE);
    }

    @Test
    void onABoardWithAPolicyDecomposingMakesOrderedPartsOnce() {
        catalog.call(
                "boards.upsert",
                "id",
                "default",
                "orchestration",
                map("autoPromote", true),
                "policy",
                map("retry", map("attempts", 2)));
        String epic = catalog.create("Epic", "status", "ready");
        catalog.call("cards.claim", "id", epic, "ownerId", "alpha");
        List<Object> children = List.of(map("title", "First"), map("title", "Second", "after", List.of(1)));

        JsonNode parts = catalog.call("cards.decompose", "id", epic, "children", children)
                .get("children");
        catalog.call("cards.decompose", "id", epic, "children", children);

        assertThat(each(parts, "/status")).containsExactly("ready", "todo");
        assertThat(progress(epic)).isEqualTo("todo 0/2");
        each(parts, "/id").forEach(part -> catalog.call("cards.complete", "id", part, "summary", "Did it."));
        assertThat(progress(epic)).isEqualTo("done 2/2");
    }

    @Test
    void aRunningCardThatGainsAParentWaitsForIt() {
        catalog.call("boards.upsert", "id", "default", "orchestration", map("autoPromote", true));
        String card = catalog.create("Card", "status", "ready");
        String first = catalog.create("Needed first");
        catalog.call("cards.claim", "id", card, "ownerId", "alpha");

        catalog.call("cards.linkDependency", "parentId", first, "childId", card);
        assertThat(catalog.card(card).get("status").asString()).isEqualTo("todo");

        move(first, "done");
        assertThat(catalog.card(card).get("status").asString()).isEqualTo("ready");
    }
}
