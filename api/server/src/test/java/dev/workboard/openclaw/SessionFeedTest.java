package dev.workboard.openclaw;

import static dev.workboard.server.testing.TestServer.TOKEN;
import static dev.workboard.server.testing.TestServer.each;
import static dev.workboard.server.testing.TestServer.map;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.server.testing.LinkedTest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class SessionFeedTest extends LinkedTest {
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

    private void lookedUp(Object... result) {
        soon(() -> assertThat(subscribed()).containsExactly(KEY));
        gateway.emit(PullRequestFeed.CHANGED, map("sessions", map(KEY, map(result))));
    }

    @Test
    void aSessionMovesAcrossTheBoardAndLeavesWhenItIsDeleted() {
        gateway.play("started", KEY);
        awaitTile("/columnId", "working");
        gateway.play("failed", KEY);
        awaitTile("/columnId", "stuck");
        gateway.play("done", KEY);
        awaitTile("/lastMessagePreview", "That is all from me.");
        awaitTile("/columnId", "done");
        gateway.emit("sessions.changed", map("sessionKey", KEY, "reason", "delete"));
        soon(() -> assertThat(board().get("sessions")).isEmpty());
    }

    @Test
    void privateSessionsAndTranscriptsAreNeverStored() throws IOException {
        gateway.play("draft", "agent:alpha:secret-draft");
        gateway.play("incognito", "agent:alpha:secret-incognito");
        gateway.emit("session.message", map("sessionKey", KEY, "message", "secret-transcript"));
        gateway.play("done", KEY);
        awaitTile("/key", KEY);
        gateway.play("draft", KEY);
        soon(() -> assertThat(board().get("sessions")).isEmpty());
        server.close();
        assertThat(new String(Files.readAllBytes(server.folder.log()), UTF_8))
                .contains(KEY)
                .doesNotContain("secret-");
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
        assertThat(server.rpc(TOKEN, "cards.start", "id", server.create("A")).message())
                .contains("not connected");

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
    void aFailedLookUpKeepsThePullRequestsAndIsRetriedLaterAndLater() {
        gateway.play("done", KEY);
        lookedUp(
                "status",
                "ready",
                "pullRequests",
                List.of(map("number", 7, "state", "open", "owner", "acme", "title", "Fix")));
        awaitTile("/columnId", "in-review");
        lookedUp("status", "rate-limited", "rateLimited", true, "pullRequests", List.of());
        soon(() -> assertThat(subscribed()).isEmpty());
        assertThat(board().get("warning").asString()).contains("stale", "rate limit");
        awaitTile("/pullRequests/0/title", "Fix");

        server.skewMs.addAndGet(61_000);
        lookedUp("status", "unavailable");
        soon(() -> assertThat(subscribed()).isEmpty());
        server.skewMs.addAndGet(121_000);
        lookedUp("status", "ready", "pullRequests", List.of(map("number", 7, "state", "merged")));
        awaitTile("/columnId", "merged");
        assertThat(board().has("warning")).isFalse();
    }

    @Test
    void healthIsWatchedOnlyOnRequest() {
        gateway.play("started", KEY);
        soon(() -> assertThat(subscribed()).containsExactly(KEY));
        assertThat(gateway.calls("sessions.messages.subscribe")).isEmpty();
        restart(Map.of("WORKBOARD_GATEWAY_OBSERVE", "true"));
        soon(() -> assertThat(
                        each(JsonMapper.shared().valueToTree(gateway.calls("sessions.messages.subscribe")), "/key"))
                .containsExactly(KEY));
        assertThat(gateway.calls("sessions.observer.visibility")).hasSize(1);
        gateway.emit(
                HealthObserver.DIGEST, map("sessionKey", KEY, "health", "waiting-on-user", "headline", "Which key?"));
        awaitTile("/columnId", "needs-input");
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
