package dev.workboard.workers.dispatch;

import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.server.testing.ServerTest;
import dev.workboard.server.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A server whose agents have the engine claude, played by a script, and a board with a policy that starts cards by itself. */
abstract class EngineServerTest extends ServerTest {
    @TempDir
    Path traces;

    @BeforeEach
    void useScriptedClaude() {
        restart();
        policy(map());
    }

    void restart() {
        server.close();
        server = new TestServer(
                folder,
                Map.of(
                        "WORKBOARD_RUNTIME_ENGINE",
                        "claude",
                        "WORKBOARD_RUNTIME_ISOLATE",
                        "false",
                        "WORKBOARD_RUNTIME_COMMAND",
                        "sh '" + Path.of("src/test/resources/claude.sh").toAbsolutePath() + "'",
                        "TRACES",
                        traces.toString()));
    }

    void policy(Map<String, Object> policy) {
        server.call("boards.upsert", "id", "default", "orchestration", map("autoDispatch", true), "policy", policy);
    }

    String ready(String title, Object... more) {
        return server.create(
                title,
                Stream.concat(Stream.of("status", "ready"), Stream.of(more)).toArray());
    }

    /** Returns the card once it has this status and no worker is left. */
    JsonNode settled(String id, String status) {
        await().untilAsserted(() -> {
            assertThat(server.card(id).get("status").asString()).isEqualTo(status);
            assertThat(server.call("status").get("workers").asInt()).isZero();
        });
        return server.card(id);
    }

    List<String> outcomes(String id) {
        return server.card(id)
                .at("/metadata/attempts")
                .valueStream()
                .map(attempt -> attempt.path("outcome").asString("running"))
                .toList();
    }

    List<String> holds(String id) {
        return each(server.call("cards.explain", "id", id).get("holds"), "/reason");
    }

    List<String> notifications() {
        return each(server.call("notifications.events", "boardId", "default").get("events"), "/kind");
    }

    List<String> trace(String name) throws IOException {
        return Files.readAllLines(traces.resolve(name));
    }
}
