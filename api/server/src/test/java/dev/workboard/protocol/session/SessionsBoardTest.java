package dev.workboard.protocol.session;

import static dev.workboard.server.testing.TestServer.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.maintenance.DirectStore;
import dev.workboard.maintenance.Rebuild;
import dev.workboard.maintenance.Verification;
import dev.workboard.maintenance.progress.ProgressMeter;
import dev.workboard.server.testing.ServerTest;
import dev.workboard.server.testing.TestServer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What the contract's scenarios leave out. */
class SessionsBoardTest extends ServerTest {
    @BeforeEach
    void createBoard() {
        server.call("boards.upsert", "id", "s", "kind", "sessions");
    }

    private JsonNode read(Object... params) {
        return server.call(
                "sessionsBoard.read",
                Stream.concat(Stream.of("boardId", "s"), Arrays.stream(params)).toArray());
    }

    @Test
    void aSessionThatAgesOutChangesTheScopeAndNoCounter() {
        server.call("sessions.report", "sessions", List.of(map("key", "chat")));
        JsonNode revision = read().get("revision");
        server.skewMs.set(Duration.ofHours(71).toMillis());
        assertThat(read("sinceRevision", revision).has("unchanged")).isTrue();
        server.skewMs.set(Duration.ofHours(73).toMillis());
        JsonNode later = read("sinceRevision", revision);
        assertThat(later.get("sessions")).isEmpty();
        assertThat(later.at("/revision/revision")).isEqualTo(revision.get("revision"));
    }

    @Test
    void pinsAreEventsThatSurviveARebuildAndGoWithTheirSession() {
        server.call("sessions.report", "sessions", List.of(map("key", "chat")));
        server.call("sessionsBoard.move", "boardId", "s", "sessionKey", "chat", "columnId", "stuck");
        server.close();
        try (DirectStore store = new DirectStore(server.folder)) {
            assertThat(Verification.of(store, null, ProgressMeter.NONE).head().position())
                    .isEqualTo(Rebuild.run(store, ProgressMeter.NONE));
        }
        server = new TestServer(folder);
        assertThat(each(read().get("sessions"), "/columnId")).containsExactly("stuck");
        server.post("/rpc/sessions.delete", TOKEN, "{\"key\":\"chat\"}").ok();
        assertThat(each(server.call("events.read", "boardId", "s").get("events"), "/type"))
                .containsExactly("BoardCreated", "SessionsSpecSet", "SessionPinned", "SessionUnpinned");
    }

    @Test
    void noCardCanBeMovedOntoItAndNoBoardWithCardsCanBecomeOne() {
        String id = server.create("Stray", "boardId", "implied");
        assertThat(server.rpc(TOKEN, "cards.update", "id", id, "boardId", "s").message())
                .contains("Sessions board");
        assertThat(server.rpc(TOKEN, "boards.upsert", "id", "implied", "kind", "sessions")
                        .message())
                .contains("permanent");
    }

    @Test
    void previewsArePlainTextWhateverTheMessage() {
        Map<String, String> previews = Map.of(
                "~~gone~~ ![a cat](c.png) <script>alert(1)</script>&lt;b&gt;",
                "gone a cat <b>",
                "x".repeat(399) + "🚀",
                "x".repeat(399),
                "<hr>",
                "-");
        previews.forEach((message, plain) -> {
            server.call("sessions.report", "sessions", List.of(map("key", "chat", "lastMessagePreview", message)));
            assertThat(read().at("/sessions/0/lastMessagePreview").asString("-"))
                    .isEqualTo(plain);
        });
        server.call(
                "sessions.report",
                "sessions",
                List.of(map("key", "chat", "lastMessagePreview", "*a ".repeat(5000) + "b" + " a*".repeat(5000))));
        assertThat(read().at("/sessions/0/lastMessagePreview").asString()).hasSize(400);
    }
}
