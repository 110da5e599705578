package dev.workboard.workers.dispatch;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Refusal.Reason;
import dev.workboard.protocol.testing.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class BudgetTest extends EngineServerTest {
    private Reply report(String id, Object... more) {
        return server.tool(
                TOKEN,
                "puller",
                "usage_report",
                Stream.concat(Stream.of("id", id, "inputTokens", 1000, "outputTokens", 10), Stream.of(more))
                        .toArray());
    }

    @Test
    void twentyAgentsThatRaceForTheLastOfABudgetStartOneAtATime() throws IOException {
        policy(map("budget", map("dayUsd", 0.015)));
        settled(ready("First"), "done");
        server.call("boards.upsert", "id", "default", "orchestration", map("autoDispatch", false));
        List<String> cards = IntStream.range(0, 20)
                .mapToObj(number -> ready("Card", "agentId", "agent-" + number))
                .toList();
        policy(map());

        settled(cards.get(0), "done");
        assertThat(trace("starts")).hasSize(2);
        assertThat(trace(cards.get(0) + ".arguments").get(0)).endsWith("--max-budget-usd 0.005000");
        assertThat(holds(cards.get(1))).containsExactly("budget");
        assertThat(server.rpc(TOKEN, "cards.claim", "id", cards.get(1), "ownerId", "puller")
                        .text())
                .contains("has spent $0.02 today");
        assertThat(server.call("cards.claimNext", "ownerId", "agent-1")
                        .get("reason")
                        .asString())
                .isEqualTo("budget");
        assertThat(notifications()).containsOnlyOnce("budget");

        server.skewMs.addAndGet(Duration.ofDays(1).toMillis());
        await().untilAsserted(() -> assertThat(outcomes(cards.get(1))).isNotEmpty());
    }

    @Test
    void aSpentDayStopsTheRunsAndRaisingTheBudgetResumesThem() {
        policy(map("budget", map("dayUsd", 1)));
        String running = ready("[talk]");
        await().untilAsserted(() -> assertThat(outcomes(running)).containsExactly("running"));

        assertThat(report(server.create("Pulled"), "costUsd", 1)
                        .ok()
                        .at("/result/details/budgetSpent")
                        .asBoolean())
                .isTrue();
        assertThat(settled(running, "ready").get("metadata").has("failureCount"))
                .isFalse();
        policy(map("budget", map("dayUsd", 5)));
        await().untilAsserted(() -> assertThat(outcomes(running)).containsExactly("over_budget", "running"));
    }

    @Test
    void tokensWithNoPriceSpendABudgetAtTheirEstimate() {
        policy(map("budget", map("cardUsd", 0.01)));
        String id = server.create("Unpriced");

        report(id, "model", "other").ok();

        assertThat(holds(id)).contains("budget");
    }

    @Test
    void aBoardStartsNoMoreRunsThanItsDayHas() {
        policy(map("budget", map("dayRuns", 2)));
        settled(ready("First"), "done");
        settled(ready("Second"), "done");

        String third = ready("Third");

        assertThat(holds(third)).containsExactly("budget");
        assertThat(notifications()).containsOnlyOnce("budget");
        server.skewMs.addAndGet(Duration.ofDays(1).toMillis());
        settled(third, "done");
    }

    @Test
    void runsThatMayGoSideBySideShareWhatIsLeft() throws IOException {
        server.call("boards.upsert", "id", "default", "orchestration", map("maxRunning", 4));
        policy(map("budget", map("dayUsd", 2)));

        String id = ready("One of four");

        settled(id, "done");
        assertThat(trace(id + ".arguments").get(0)).endsWith("--max-budget-usd 0.500000");
    }

    @Test
    void aCardsBudgetHoldsOnlyThatCard() {
        policy(map("budget", map("cardUsd", 0.5)));
        String dear = server.create("Dear");
        report(dear, "costUsd", 0.5).ok();
        server.call("cards.promote", "id", dear);

        settled(ready("Cheap"), "done");
        assertThat(holds(dear)).containsExactly("budget");
    }

    @Test
    void usageOutlastsPatchesAndDeletionAndAnUnknownCostIsNotZero() throws IOException {
        Files.writeString(server.folder.settings(), "prices:\n  priced: {input: 3, cachedInput: 0.3, output: 15}\n");
        server.call("settings.reload");
        String id = server.create("Counted");
        assertThat(report(id, "model", "other").ok().at("/result/details/card/usage"))
                .hasToString("{\"inputTokens\":1000,\"outputTokens\":10,\"estimatedUsd\":0.0105}");
        report(id, "model", "priced", "cachedInputTokens", 500).ok();
        for (double cost : List.of(-0.01, 1e300)) {
            report(id, "costUsd", cost).refused(Reason.INVALID_PARAMETER).about("costUsd");
        }
        assertThat(server.call(
                                "cards.update",
                                "id",
                                id,
                                "patch",
                                map("title", "Renamed", "usage", map("costUsd", 0), "metadata", map()))
                        .at("/card/usage/costUsd")
                        .asDouble())
                .isEqualTo(0.0018);
        server.call("cards.delete", "id", id);

        JsonNode byModel = server.call("usage.read", "by", "model");
        assertThat(byModel.get("total"))
                .hasToString(
                        "{\"inputTokens\":2000,\"outputTokens\":20,\"cachedInputTokens\":500,\"costUsd\":0.0018,\"unpricedTokens\":1010,\"estimatedUsd\":0.00825}");
        assertThat(each(byModel.get("rows"), "/key")).containsExactly("priced", "other");
        assertThat(server.call("usage.read", "by", "card").at("/rows/0/title").asString())
                .isEqualTo("Renamed");
        assertThat(server.call("usage.read", "by", "day", "boardId", "default")
                        .at("/rows/0/key")
                        .asString())
                .matches("\\d{4}-\\d\\d-\\d\\d");
        assertThat(server.call("usage.read", "since", server.now() + 1000).get("rows"))
                .isEmpty();
    }

    @Test
    void aPolicyIsMergedByAnAdminAndByNobodyElse() {
        policy(map("retry", map("attempts", 2), "budget", map("cardUsd", 1, "dayUsd", 9)));
        assertThat(server.call(
                                "boards.upsert",
                                "id",
                                "default",
                                "policy",
                                map("retry", map("backoffSeconds", 1), "budget", map("cardUsd", null)))
                        .at("/board/policy"))
                .hasToString("{\"retry\":{\"attempts\":2,\"backoffSeconds\":1},\"budget\":{\"dayUsd\":9.0}}");
        server.rpc(TOKEN, "boards.upsert", "id", "default", "policy", map("budget", map("daysUsd", 1)))
                .refused(Reason.UNKNOWN_PARAMETER)
                .about("policy.budget.daysUsd");

        server.call("boards.upsert", "id", "empty", "policy", map());
        String writer = server.call("keys.create", "name", "writer", "scopes", List.of("write"))
                .get("token")
                .asString();
        assertThat(server.rpc(writer, "boards.upsert", "id", "empty", "policy", null)
                        .status())
                .isEqualTo(403);
        assertThat(server.rpc(writer, "boards.delete", "id", "empty").text()).contains("not_permitted");
        assertThat(server.tool(TOKEN, "alpha", "board_create", "id", "empty", "policy", null)
                        .ok()
                        .at("/result/details/board")
                        .has("policy"))
                .isTrue();
        assertThat(server.call("boards.upsert", "id", "empty", "policy", null)
                        .get("board")
                        .has("policy"))
                .isFalse();
    }

    @Test
    void underAPolicyChildrenSettleUnassignedCardsRunSideBySideAndAReviewHoldsNoSlot() {
        String reviewed = ready("[idle]", "agentId", "coder");
        String parent = ready("Parent", "agentId", "coder");
        settled(server.create("Child", "parents", List.of(parent)), "done");
        assertThat(server.card(reviewed).get("status").asString()).isEqualTo("review");

        List.of("[talk]", "[talk]", "[talk]").forEach(this::ready);
        await().until(() -> server.call("status").get("workers").asInt() == 3);
    }
}
