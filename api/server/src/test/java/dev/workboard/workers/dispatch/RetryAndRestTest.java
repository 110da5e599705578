package dev.workboard.workers.dispatch;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.map;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.server.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Failed cards are tried again, and a troubled agent rests. Time passes by the server's clock. */
class RetryAndRestTest extends EngineServerTest {
    @Test
    void aFailedCardIsTriedAgainAfterAWaitThatDoublesAndIsThenBlocked() {
        policy(map("retry", map("attempts", 3, "backoffSeconds", 100)));
        String id = ready("[fail]");

        for (long wait : List.of(100_000L, 200_000L)) {
            int tries = (int) (wait / 100_000);
            await().until(() -> outcomes(id).size() == tries);
            JsonNode card = settled(id, "scheduled");
            assertThat(card.get("retryAt").asLong()
                            - card.at("/metadata/attempts/" + (tries - 1) + "/endedAt")
                                    .asLong())
                    .isEqualTo(wait);
            assertThat(holds(id)).containsExactly("scheduled");
            server.skewMs.addAndGet(wait);
        }
        assertThat(settled(id, "blocked").has("retryAt")).isFalse();
        assertThat(outcomes(id)).containsExactly("failed", "failed", "failed");
    }

    @Test
    @Tag("slow")
    void aMinuteOfRefusalsCostsAHandfulOfStartsAndNoFailure() throws IOException {
        Path busy = Files.createFile(traces.resolve("busy"));
        List<String> cards = IntStream.range(0, 20)
                .mapToObj(number -> ready("Card " + number, "agentId", "coder"))
                .toList();
        long end = server.now() + 60_000;
        while (true) {
            long until = await().until(
                            () -> server.call("agents.resting")
                                    .at("/agents/0/until")
                                    .asLong(0),
                            time -> time > server.now());
            assertThat(holds(cards.get(19))).contains("cooling_down");
            assertThat(server.rpc(TOKEN, "cards.start", "id", cards.get(19)).text())
                    .contains("cooling_down");
            if (until >= end) {
                break;
            }
            server.skewMs.addAndGet(until - server.now());
        }
        assertThat(trace("starts")).hasSizeBetween(3, 4);

        Files.delete(busy);
        server.skewMs.addAndGet(60_000);
        cards.forEach(id -> settled(id, "done"));
        assertThat(notifications()).containsOnly("completed");
        assertThat(server.call("agents.resting").get("agents")).isEmpty();
    }

    @Test
    void anAgentThatFailsThreeCardsAtOnceIsPausedProbedAndResumed() throws IOException {
        Path signedOut = Files.createFile(traces.resolve("signed-out"));
        List<String> cards = IntStream.range(0, 6)
                .mapToObj(number -> ready("Card " + number, "agentId", "coder"))
                .toList();
        settled(cards.get(2), "blocked");
        assertThat(holds(cards.get(3))).containsExactly("agent_paused");
        assertThat(server.call("inbox.read").at("/items/0/detail").asString()).isEqualTo("Not logged in.");

        server.skewMs.addAndGet(60_000);
        settled(cards.get(3), "blocked");
        assertThat(holds(cards.get(4))).containsExactly("agent_paused");
        assertThat(notifications()).containsOnlyOnce("agent_paused");

        Files.delete(signedOut);
        assertThat(server.call("agents.resume", "agentId", "coder")
                        .get("resumed")
                        .asBoolean())
                .isTrue();
        settled(cards.get(5), "done");
    }

    @Test
    void aPlainCommandsStatus75IsARateLimitOnlyUnderAPolicy() {
        server.close();
        server = new TestServer(folder, Map.of("WORKBOARD_RUNTIME_COMMAND", "sh -c 'exit 75'"));
        String plain = server.create("Plain", "boardId", "plain");
        server.call("cards.start", "id", plain);
        settled(plain, "blocked");

        String spared = ready("Spared");
        await().untilAsserted(() -> assertThat(outcomes(spared)).contains("rate_limited"));
        assertThat(server.card(spared).get("metadata").has("failureCount")).isFalse();
    }
}
