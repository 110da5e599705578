package dev.workboard.protocol.plan;

import static dev.workboard.server.testing.TestServer.TOKEN;
import static dev.workboard.server.testing.TestServer.each;
import static dev.workboard.server.testing.TestServer.map;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.server.testing.ServerTest;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Each test begins with a plan of three parts, of which the last waits for the first. */
@Tag("both-databases")
class PlanReviewTest extends ServerTest {
    private String goal;
    private List<String> parts;

    @BeforeEach
    void propose() {
        goal = server.create("Goal", "plan", true, "status", "ready");
        parts = split(map("title", "Build"), map("title", "Document"), map("title", "Test", "after", List.of(1)));
    }

    private List<String> split(Object... children) {
        server.tool(TOKEN, "planner", "claim", "id", goal).ok();
        server.tool(TOKEN, "planner", "decompose", "id", goal, "children", List.of(children))
                .ok();
        return each(plan().get("parts"), "/id");
    }

    private JsonNode plan() {
        return server.call("plans.get", "id", goal);
    }

    private List<String> statuses() {
        return parts.stream()
                .map(part -> server.card(part).get("status").asString())
                .toList();
    }

    private List<String> titles() {
        return each(server.call("cards.search").get("cards"), "/title");
    }

    private String reasonFor(String method, Object... params) {
        return server.rpc(TOKEN, method, params)
                .json()
                .at("/error/details/reason")
                .asString("");
    }

    private void assertWritesNothing(String method, Object... params) {
        JsonNode head = server.call("events.head");
        server.call(method, params);
        assertThat(server.call("events.head").get("position")).isEqualTo(head.get("position"));
    }

    @Test
    void anApprovalStartsThePartsAndItsRepeatLeavesAParkedOneAlone() {
        assertThat(plan().get("awaitsApproval").asBoolean()).isTrue();
        assertThat(plan().at("/parts/2/after").toString()).isEqualTo("[1]");

        server.call("plans.approve", "id", goal);
        assertThat(statuses()).containsExactly("ready", "ready", "todo");

        server.call("cards.move", "id", parts.get(1), "status", "backlog");
        assertThat(plan().get("awaitsApproval").asBoolean()).isFalse();
        assertWritesNothing("plans.approve", "id", goal);
    }

    @Test
    void aRejectionDeletesThePlannersPartsButNotACardThatWasAdded() {
        String added = server.create("Added by hand", "partOf", goal);

        server.call("plans.reject", "id", goal);

        assertThat(titles()).containsExactly("Added by hand");
        assertThat(server.card(added).has("partOf")).isFalse();
        assertThat(server.card(goal).at("/metadata/archivedAt").isNumber()).isTrue();
        assertWritesNothing("plans.reject", "id", goal);
        assertThat(reasonFor("plans.approve", "id", goal)).isEqualTo("archived");
    }

    @Test
    void aRevisionAsksThePlannerAgainAndVoidsAnswersToTheOldPlan() {
        String old = plan().get("version").asString();

        JsonNode card = server.call("plans.revise", "id", goal, "comment", "One part will do.", "version", old)
                .get("card");

        assertThat(card.get("status").asString()).isEqualTo("ready");
        assertThat(card.at("/metadata/comments").toString()).contains("One part will do.", "Build; Document; Test");
        assertThat(titles()).containsExactly("Goal");
        assertWritesNothing("plans.revise", "id", goal, "comment", "One part will do.", "version", old);
        assertThat(reasonFor("plans.revise", "id", goal, "comment", "Or two.")).isEqualTo("no_plan");

        parts = split(map("title", "All of it"));
        for (String answer : List.of("plans.approve", "plans.reject")) {
            assertThat(reasonFor(answer, "id", goal, "version", old)).isEqualTo("plan_replaced");
        }
        assertThat(statuses()).containsExactly("backlog");
    }

    @Test
    void aPlanStaysOnceAnyPartHasStartedEvenIfThatIsParkedAgain() {
        server.call("plans.approve", "id", goal);
        server.call("cards.claim", "id", parts.get(1), "ownerId", "alpha");
        assertThat(reasonFor("plans.reject", "id", goal)).isEqualTo("plan_started");

        server.call("cards.reclaim", "id", parts.get(1), "status", "backlog");
        assertThat(reasonFor("plans.revise", "id", goal, "comment", "Again.")).isEqualTo("plan_started");
        assertThat(statuses()).containsExactly("ready", "backlog", "todo");
    }

    @Test
    void anEpicThatNoPlannerMadeCanBeStartedButNotDiscarded() {
        String epic = server.create("Epic");
        String story = server.create("Story", "partOf", epic, "status", "backlog");

        assertThat(reasonFor("plans.reject", "id", epic)).isEqualTo("no_plan");
        server.call("plans.approve", "id", epic);
        assertThat(server.card(story).get("status").asString()).isEqualTo("ready");
    }

    @Test
    void anAgentCanNeitherApproveAPlanNorFinishOneWithoutParts() {
        String key = server.call("keys.create", "name", "bot", "agentId", "planner")
                .get("token")
                .asString();
        assertThat(server.rpc(key, "plans.approve", "id", goal).status()).isBetween(400, 403);
        assertThat(statuses()).containsExactly("backlog", "backlog", "todo");

        String unplanned = server.create("Another goal", "plan", true, "status", "ready");
        server.tool(key, "planner", "claim", "id", unplanned).ok();
        assertThat(server.tool(key, "planner", "complete", "id", unplanned, "summary", "Did it myself.")
                        .text())
                .contains("no_plan");
    }
}
