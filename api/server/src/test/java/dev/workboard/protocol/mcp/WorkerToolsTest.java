package dev.workboard.protocol.mcp;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Refusal.Reason;
import dev.workboard.server.testing.ServerTest;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class WorkerToolsTest extends ServerTest {
    @Test
    void aWorkerIsOfferedFewTools() {
        String list = "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"tools/list\"}";
        JsonNode tools = server.post("/mcp?tools=worker", TOKEN, list).ok().at("/result/tools");

        assertThat(each(tools, "/name"))
                .contains("workboard_complete", "workboard_ask")
                .doesNotContain("workboard_claim_next");
        // JSON like this takes over four characters for a token, so it stays within 2,000.
        assertThat(tools.toString()).hasSizeLessThan(8000);
        server.post("/mcp?tools=few", TOKEN, list)
                .refused(Reason.INVALID_PARAMETER)
                .about("tools")
                .naming("worker", "reviewer", "planner", "all");
    }

    @Test
    void aHeartbeatTellsOnceOfWhatPeopleHaveWritten() {
        String id = server.create("Work");
        server.call("cards.comment", "id", id, "body", "Before the claim");
        server.call("cards.claim", "id", id, "ownerId", "alpha");
        server.call("cards.heartbeat", "id", id, "note", "My own note");
        server.call("cards.comment", "id", id, "body", "Use port 443");
        server.tool(TOKEN, "alpha", "comment", "id", id, "body", "An agent's remark")
                .ok();

        JsonNode heard = server.tool(TOKEN, "alpha", "heartbeat", "id", id).ok().at("/result/details/newComments");
        assertThat(each(heard, "/body")).containsExactly("Use port 443");
        assertThat(each(heard, "/author")).containsExactly("gateway-owner");
        assertThat(server.call("cards.heartbeat", "id", id).has("newComments")).isFalse();
    }
}
