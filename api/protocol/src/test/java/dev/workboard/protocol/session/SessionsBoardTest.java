package dev.workboard.protocol.session;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Refusal.Reason;
import dev.workboard.maintenance.DirectStore;
import dev.workboard.maintenance.Rebuild;
import dev.workboard.maintenance.Verification;
import dev.workboard.maintenance.progress.ProgressMeter;
import dev.workboard.protocol.CatalogFixture;
import dev.workboard.protocol.TestCatalog;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What the contract's scenarios leave out. */
class SessionsBoardTest extends CatalogFixture {
    @BeforeEach
    void createBoard() {
        catalog.call("boards.upsert", "id", "s", "kind", "sessions");
    }

    private JsonNode read(Object... params) {
        return catalog.call(
                "sessionsBoard.read",
                Stream.concat(Stream.of("boardId", "s"), Arrays.stream(params)).toArray());
    }

    @Test
    void aSessionThatAgesOutChangesTheScopeAndNoCounter() {
        catalog.call("sessions.report", "sessions", List.of(map("key", "chat")));
        JsonNode revision = read().get("revision");
        catalog.node.skewMs.set(Duration.ofHours(71).toMillis());
        assertThat(read("sinceRevision", revision).has("unchanged")).isTrue();
        catalog.node.skewMs.set(Duration.ofHours(73).toMillis());
        JsonNode later = read("sinceRevision", revision);
        assertThat(later.get("sessions")).isEmpty();
        assertThat(later.at("/revision/revision")).isEqualTo(revision.get("revision"));
    }

    @Test
    void pinsAreEventsThatSurviveARebuildAndGoWithTheirSession() {
        catalog.call("sessions.report", "sessions", List.of(map("key", "chat")));
        catalog.call("sessionsBoard.move", "boardId", "s", "sessionKey", "chat", "columnId", "stuck");
        catalog.close();
        try (DirectStore store = new DirectStore(catalog.node.folder)) {
            assertThat(Verification.of(store, null, ProgressMeter.NONE).head().position())
                    .isEqualTo(Rebuild.run(store, ProgressMeter.NONE));
        }
        catalog = new TestCatalog(folder);
        assertThat(each(read().get("sessions"), "/columnId")).containsExactly("stuck");
        catalog.send(TOKEN, "sessions.delete", "{\"key\":\"chat\"}").ok();
        assertThat(each(catalog.call("events.read", "boardId", "s").get("events"), "/type"))
                .containsExactly("BoardCreated", "SessionsSpecSet", "SessionPinned", "SessionUnpinned");
    }

    @Test
    void noCardCanBeMovedOntoItAndNoBoardWithCardsCanBecomeOne() {
        String id = catalog.create("Stray", "boardId", "implied");
        catalog.rpc(TOKEN, "cards.update", "id", id, "boardId", "s").refused(Reason.NOT_A_CARDS_BOARD);
        catalog.rpc(TOKEN, "boards.upsert", "id", "implied", "kind", "sessions").refused(Reason.BOARD_KIND_PERMANENT);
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
            catalog.call("sessions.report", "sessions", List.of(map("key", "chat", "lastMessagePreview", message)));
            assertThat(read().at("/sessions/0/lastMessagePreview").asString("-"))
                    .isEqualTo(plain);
        });
        catalog.call(
                "sessions.report",
                "sessions",
                List.of(map("key", "chat", "lastMessagePreview", "*a ".repeat(5000) + "b" + " a*".repeat(5000))));
        assertThat(read().at("/sessions/0/lastMessagePreview").asString()).hasSize(400);
    }
}
