package dev.workboard.openclaw;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Refusal.Reason;
import dev.workboard.server.testing.LinkedTest;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** How a Gateway's sessions bear on starting and stopping cards. */
class LinkedSessionsTest extends LinkedTest {
    private static final String KEY = "agent:alpha:chat";

    @BeforeEach
    void makeBoard() {
        server.call("boards.upsert", "id", "fleet", "kind", "sessions");
    }

    private JsonNode board() {
        return server.call("sessionsBoard.read", "boardId", "fleet");
    }

    private void awaitTile(String pointer, String value) {
        soon(() -> assertThat(each(board().get("sessions"), pointer)).containsExactly(value));
    }

    private List<String> subscribed() {
        List<JsonNode> calls = gateway.calls("controlUi.sessionPullRequests.subscribe");
        return calls.isEmpty() ? List.of() : each(calls.get(calls.size() - 1).get("sessionKeys"), "");
    }

    @Test
    void whileTheLinkIsDownTheFactsStayAndAfterwardsAllPagesAreRead() {
        gateway.play("started", KEY);
        server.call("sessions.report", "sessions", List.of(map("key", "agent:own:home", "kind", "home")));
        awaitTile("/columnId", "working");
        gateway.goDown();
        awaitLink("down");
        assertThat(board().get("warning").asString()).contains("link to the Gateway is down");
        awaitTile("/columnId", "working");
        server.rpc(TOKEN, "cards.start", "id", server.create("A"))
                .refused(Reason.NO_RUNTIME)
                .naming(gateway.url());

        gateway.rows.clear();
        IntStream.range(0, 450).forEach(i -> gateway.play("draft", "agent:beta:" + i));
        gateway.rows.values().forEach(row -> ((ObjectNode) row).put("visibility", "shared"));
        gateway.reachable = true;
        awaitLink("connected");
        assertThat(each(board().get("sessions"), "/key")).hasSize(450).doesNotContain(KEY);
        assertThat(board().path("warning").asString("")).doesNotContain("down");
        assertThat(server.post("/rpc/sessions.list", TOKEN, "{\"agentId\":\"own\"}")
                        .ok()
                        .get("sessions"))
                .hasSize(1);
        soon(() -> assertThat(subscribed()).hasSize(200));
    }

    @Test
    void aCardFollowsASessionThatItNamesEvenIfIncognitoAndStopReachesItsRun() {
        String card = server.create("By hand", "sessionKey", KEY);
        gateway.play("incognito", KEY);
        ((ObjectNode) gateway.rows.get(KEY)).put("hasActiveRun", true).put("label", "Private");
        gateway.emit(SessionFeed.CHANGED, map("reason", "anything"));
        soon(() -> assertThat(server.card(card).get("status").asString()).isEqualTo("running"));
        assertThat(board().get("sessions")).isEmpty();
        server.call("cards.stop", "id", card);
        assertThat(gateway.calls("sessions.abort"))
                .singleElement()
                .matches(params -> params.get("key").asString().equals(KEY));
    }
}
