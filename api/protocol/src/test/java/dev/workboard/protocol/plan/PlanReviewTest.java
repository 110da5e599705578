package dev.workboard.protocol.plan;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Refusal.Reason;
import dev.workboard.protocol.CatalogFixture;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Each test begins with a plan of three parts, of which the last waits for the first. */
@Tag("both-databases")
class PlanReviewTest extends CatalogFixture {
    private String goal;
    private List<String> parts;

    @BeforeEach
    void propose() {
        goal = catalog.create("Goal", "plan", true, "status", "ready");
        parts = split(map("title", "Build"), map("title", "Document"), map("title", "Test", "after", List.of(1)));
    }

    private List<String> split(Object... children) {
        catalog.tool(TOKEN, "planner", "claim", "id", goal).ok();
        catalog.tool(TOKEN, "planner", "decompose", "id", goal, "children", List.of(children))
                .ok();
        return each(plan().get("parts"), "/id");
    }

    private JsonNode plan() {
        return catalog.call("plans.get", "id", goal);
    }

    private List<String> statuses() {
        return parts.stream()
                .map(part -> catalog.card(part).get("status").asString())
                .toList();
    }

    private List<String> titles() {
        return each(catalog.call("cards.search").get("cards"), "/title");
    }

    private void assertWritesNothing(String method, Object... params) {
        JsonNode head = catalog.call("events.head");
        catalog.call(method, params);
        assertThat(catalog.call("events.head").get("position")).isEqualTo(head.get("position"));
    }

    @Test
    void anApprovalStartsThePartsAndItsRepeatLeavesAParkedOneAlone() {
        assertThat(plan().get("awaitsApproval").asBoolean()).isTrue();
        assertThat(plan().at("/parts/2/after").toString()).isEqualTo("[1]");

        catalog.call("plans.approve", "id", goal);
        assertThat(statuses()).containsExactly("ready", "ready", "todo");

        catalog.call("cards.move", "id", parts.get(1), "status", "backlog");
        assertThat(plan().get("awaitsApproval").asBoolean()).isFalse();
        assertWritesNothing("plans.approve", "id", goal);
    }

    @Test
    void aRejectionDeletesThePlannersPartsButNotACardThatWasAdded() {
        String added = catalog.create("Added by hand", "partOf", goal);

        catalog.call("plans.reject", "id", goal);

        assertThat(titles()).containsExactly("Added by hand");
        assertThat(catalog.card(added).has("partOf")).isFalse();
        assertThat(catalog.card(goal).at("/metadata/archivedAt").isNumber()).isTrue();
        assertWritesNothing("plans.reject", "id", goal);
        catalog.rpc(TOKEN, "plans.approve", "id", goal).refused(Reason.ARCHIVED);
    }

    @Test
    void aRevisionAsksThePlannerAgainAndVoidsAnswersToTheOldPlan() {
        String old = plan().get("version").asString();

        JsonNode card = catalog.call("plans.revise", "id", goal, "comment", "One part will do.", "version", old)
                .get("card");

        assertThat(card.get("status").asString()).isEqualTo("ready");
        assertThat(card.at("/metadata/comments").toString()).contains("One part will do.", "Build; Document; Test");
        assertThat(titles()).containsExactly("Goal");
        assertWritesNothing("plans.revise", "id", goal, "comment", "One part will do.", "version", old);
        catalog.rpc(TOKEN, "plans.revise", "id", goal, "comment", "Or two.").refused(Reason.NO_PLAN);

        parts = split(map("title", "All of it"));
        for (String answer : List.of("plans.approve", "plans.reject")) {
            catalog.rpc(TOKEN, answer, "id", goal, "version", old).refused(Reason.PLAN_REPLACED);
        }
        assertThat(statuses()).containsExactly("backlog");
    }

    @Test
    void aPlanStaysOnceAnyPartHasStartedEvenIfThatIsParkedAgain() {
        catalog.call("plans.approve", "id", goal);
        catalog.call("cards.claim", "id", parts.get(1), "ownerId", "alpha");
        catalog.rpc(TOKEN, "plans.reject", "id", goal).refused(Reason.PLAN_STARTED);

        catalog.call("cards.reclaim", "id", parts.get(1), "status", "backlog");
        catalog.rpc(TOKEN, "plans.revise", "id", goal, "comment", "Again.").refused(Reason.PLAN_STARTED);
        assertThat(statuses()).containsExactly("ready", "backlog", "todo");
    }

    @Test
    void anEpicThatNoPlannerMadeCanBeStartedButNotDiscarded() {
        String epic = catalog.create("Epic");
        String story = catalog.create("Story", "partOf", epic, "status", "backlog");

        catalog.rpc(TOKEN, "plans.reject", "id", epic).refused(Reason.NO_PLAN);
        catalog.call("plans.approve", "id", epic);
        assertThat(catalog.card(story).get("status").asString()).isEqualTo("ready");
    }

    @Test
    void anAgentCanNeitherApproveAPlanNorFinishOneWithoutParts() {
        String key = catalog.call("keys.create", "name", "bot", "agentId", "planner")
                .get("token")
                .asString();
        assertThat(catalog.rpc(key, "plans.approve", "id", goal).status()).isBetween(400, 403);
        assertThat(statuses()).containsExactly("backlog", "backlog", "todo");

        String unplanned = catalog.create("Another goal", "plan", true, "status", "ready");
        catalog.tool(key, "planner", "claim", "id", unplanned).ok();
        catalog.tool(key, "planner", "complete", "id", unplanned, "summary", "Did it myself.")
                .refused(Reason.NO_PLAN);
    }
}
