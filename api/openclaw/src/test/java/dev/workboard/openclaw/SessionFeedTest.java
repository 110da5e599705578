package dev.workboard.openclaw;

import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.command.board.UpsertBoard;
import dev.workboard.domain.board.Board;
import dev.workboard.domain.board.BoardId;
import dev.workboard.domain.board.BoardSettings;
import dev.workboard.node.wire.Wire;
import dev.workboard.query.session.PeopleView;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class SessionFeedTest extends LinkFixture {
    private static final BoardId FLEET = new BoardId("fleet");
    private static final String KEY = "agent:alpha:chat";

    @BeforeEach
    void makeBoard() {
        node.run(new UpsertBoard(FLEET, BoardSettings.NONE, null, Set.of(), null, null, Board.Kind.SESSIONS));
    }

    private JsonNode board() {
        return JsonMapper.shared()
                .readTree(Wire.write(
                        node.queries.sessions(FLEET, PeopleView.EVERYONE, null).join()));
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
        stopNode();
        assertThat(new String(Files.readAllBytes(node.folder.log()), UTF_8))
                .contains(KEY)
                .doesNotContain("secret-");
    }

    @Test
    @Tag("slow")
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

        node.skewMs.addAndGet(61_000);
        lookedUp("status", "unavailable");
        soon(() -> assertThat(subscribed()).isEmpty());
        node.skewMs.addAndGet(121_000);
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
}
