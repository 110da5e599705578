package dev.workboard.protocol.agent;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.server.testing.ServerTest;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Whatever only a person can free is in the Inbox, with the action that frees it. */
class InboxTest extends ServerTest {
    private List<String> actions() {
        return each(server.call("inbox.read").get("items"), "/action");
    }

    @Test
    void aCardOverItsBudgetWaitsUntilThatIsRaised() {
        server.call("boards.upsert", "id", "default", "policy", map("budget", map("cardUsd", 1)));
        String id = server.create("Costly", "status", "ready");
        server.call("usage.report", "id", id, "inputTokens", 1, "outputTokens", 1, "costUsd", 2);
        assertThat(actions()).containsExactly("raise_budget");

        server.call("boards.upsert", "id", "default", "policy", map("budget", map("cardUsd", 3)));
        assertThat(actions()).isEmpty();
    }

    @Test
    void theChildOfAnArchivedCardWaitsUntilThatIsRestored() {
        String parent = server.create("Parent");
        server.create("Child", "parents", List.of(parent));
        assertThat(actions()).isEmpty();

        server.call("cards.archive", "id", parent);
        assertThat(actions()).containsExactly("restore_parent");
        assertThat(server.call("inbox.read").at("/items/0/otherCardId").asString())
                .isEqualTo(parent);
    }

    @Test
    void aPlanAwaitsAYes() {
        String id = server.create("Whole", "plan", true);
        server.create("Part", "partOf", id, "status", "backlog");
        assertThat(actions()).containsExactly("approve_plan");

        server.call("plans.approve", "id", id);
        assertThat(actions()).isEmpty();
    }

    @Test
    void aBoardNamesARepositoryThatDoesNotExist() {
        server.call("boards.upsert", "id", "default", "policy", map("repository", "nowhere"));

        assertThat(actions()).containsExactly("edit_policy");
    }

    @Test
    void aCardThatNoAgentCanTakeWaitsOnlyWhereNobodyPulls() {
        server.create("Nobody's", "status", "ready", "agentId", "nobody");
        assertThat(actions()).isEmpty();

        server.call("boards.upsert", "id", "default", "orchestration", map("autoDispatch", true));
        assertThat(actions()).containsExactly("reassign");
    }

    @Test
    void cardsThatAreBlockedAskOrAreInReviewEachHaveTheirAction() {
        server.create("Blocked", "status", "blocked");
        server.create("In review", "status", "review");
        String asking = server.create("Asks", "status", "ready");
        server.tool(TOKEN, "alpha", "claim", "id", asking).ok();
        server.tool(TOKEN, "alpha", "ask", "id", asking, "question", "Which?").ok();

        assertThat(actions()).containsExactly("answer", "finish_card", "promote");
    }

    @Test
    void aPausedScheduleMakesNoCardAndKeepsWhatAnEditDoesNotName() {
        server.call(
                "schedules.upsert",
                "id",
                "upkeep",
                "cron",
                "@hourly",
                "card",
                map("title", "Upkeep", "notes", "Old", "labels", List.of("chore")));
        server.call("schedules.update", "id", "upkeep", "paused", true);
        server.skewMs.addAndGet(7_200_000);

        assertThat(server.call("schedules.update", "id", "upkeep", "title", "Tidy", "notes", "")
                        .at("/schedule/next"))
                .isEmpty();
        JsonNode resumed =
                server.call("schedules.update", "id", "upkeep", "paused", false).get("schedule");

        assertThat(resumed.get("nextAt").asLong()).isGreaterThan(server.now());
        assertThat(resumed.get("card").toString()).contains("Tidy", "chore").doesNotContain("Old");
        assertThat(server.call("cards.list").get("cards")).isEmpty();
    }
}
