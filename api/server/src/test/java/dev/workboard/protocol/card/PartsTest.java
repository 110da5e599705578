package dev.workboard.protocol.card;

import static dev.workboard.server.testing.TestServer.TOKEN;
import static dev.workboard.server.testing.TestServer.each;
import static dev.workboard.server.testing.TestServer.map;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.server.testing.ServerTest;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag("both-databases")
class PartsTest extends ServerTest {
    private String progress(String whole) {
        JsonNode card = server.card(whole);
        return card.get("status").asString() + " " + card.at("/parts/done").asInt(0) + "/"
                + card.at("/parts/total").asInt(0);
    }

    private void move(String id, String status) {
        server.call("cards.move", "id", id, "status", status);
    }

    private String reasonFor(String method, Object... params) {
        return server.rpc(TOKEN, method, params)
                .json()
                .at("/error/details/reason")
                .asString("");
    }

    @Test
    void aWholeIsDoneWithItsLastPartAndOpenAgainWithAny() {
        String epic = server.create("Epic");
        String story = server.create("Story", "partOf", epic);
        String task = server.create("Task", "partOf", story);
        String chore = server.create("Chore", "partOf", epic);
        server.tool(TOKEN, "alpha", "claim", "id", task).ok();
        server.tool(TOKEN, "alpha", "usage_report", "id", task, "inputTokens", 10, "outputTokens", 5, "costUsd", 0.5)
                .ok();
        server.tool(TOKEN, "alpha", "complete", "id", task, "summary", "Did it.")
                .ok();

        assertThat(progress(story)).isEqualTo("done 1/1");
        assertThat(progress(epic)).isEqualTo("todo 1/2");
        assertThat(server.card(epic).at("/partsUsage/costUsd").asDouble()).isEqualTo(0.5);

        server.call("cards.archive", "id", chore);
        assertThat(progress(epic)).isEqualTo("done 1/1");

        move(task, "todo");
        assertThat(progress(epic)).isEqualTo("todo 0/1");

        server.call("cards.delete", "id", story);
        assertThat(progress(epic)).isEqualTo("todo 0/0");
    }

    @Test
    void aWholeIsNeverHandedOutAndItsPartsAreNoLinks() {
        String epic = server.create("Epic", "status", "ready", "priority", "urgent");
        for (int number = 0; number < 60; number++) {
            server.create("Part " + number, "partOf", epic, "status", "ready");
        }

        assertThat(server.call("cards.claimNext", "ownerId", "alpha")
                        .at("/card/title")
                        .asString())
                .isEqualTo("Part 0");
        assertThat(reasonFor("cards.claim", "id", epic, "ownerId", "beta")).isEqualTo("has_parts");
        assertThat(server.call("cards.search", "partOf", epic, "limit", 100).get("cards"))
                .hasSize(60);
    }

    @Test
    void nothingCanComeToWaitForItself() {
        String epic = server.create("Epic");
        String part = server.create("Part", "partOf", epic);

        assertThat(reasonFor("cards.update", "id", epic, "patch", map("partOf", part)))
                .isEqualTo("cycle");
        assertThat(reasonFor("cards.update", "id", epic, "patch", map("partOf", epic)))
                .isEqualTo("cycle");
        assertThat(reasonFor("cards.linkDependency", "parentId", epic, "childId", part))
                .isEqualTo("cycle");
    }

    @Test
    void onABoardWithAPolicyDecomposingMakesOrderedPartsOnce() {
        server.call(
                "boards.upsert",
                "id",
                "default",
                "orchestration",
                map("autoPromote", true),
                "policy",
                map("retry", map("attempts", 2)));
        String epic = server.create("Epic", "status", "ready");
        server.call("cards.claim", "id", epic, "ownerId", "alpha");
        List<Object> children = List.of(map("title", "First"), map("title", "Second", "after", List.of(1)));

        JsonNode parts =
                server.call("cards.decompose", "id", epic, "children", children).get("children");
        server.call("cards.decompose", "id", epic, "children", children);

        assertThat(each(parts, "/status")).containsExactly("ready", "todo");
        assertThat(progress(epic)).isEqualTo("todo 0/2");
        each(parts, "/id").forEach(part -> server.call("cards.complete", "id", part, "summary", "Did it."));
        assertThat(progress(epic)).isEqualTo("done 2/2");
    }

    @Test
    void aRunningCardThatGainsAParentWaitsForIt() {
        server.call("boards.upsert", "id", "default", "orchestration", map("autoPromote", true));
        String card = server.create("Card", "status", "ready");
        String first = server.create("Needed first");
        server.call("cards.claim", "id", card, "ownerId", "alpha");

        server.call("cards.linkDependency", "parentId", first, "childId", card);
        assertThat(server.card(card).get("status").asString()).isEqualTo("todo");

        move(first, "done");
        assertThat(server.card(card).get("status").asString()).isEqualTo("ready");
    }
}
