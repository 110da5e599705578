package dev.workboard.workers.dispatch;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.map;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.workboard.server.testing.Peer;
import dev.workboard.server.testing.ServerTest;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ClaimWaitersTest extends ServerTest {
    private static final int WAITERS = 200;

    private long tries() {
        return server.get("/metrics", TOKEN)
                .text()
                .lines()
                .filter(line -> line.startsWith("workboard_commands_seconds_count") && line.contains("ClaimNext"))
                .mapToLong(line -> (long) Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    @Test
    void aCardCostsAFewTriesHoweverManyWaitAndGoesToTheLongestWaiting() {
        try (Peer peer = server.connect("operator.write")) {
            List<CompletableFuture<JsonNode>> waiting = IntStream.range(0, WAITERS)
                    .mapToObj(i -> peer.start("workboard.cards.claimNext", map("ownerId", "w" + i, "waitSeconds", 60)))
                    .toList();
            await().until(() -> tries() == WAITERS);

            server.create("For an agent that is away", "status", "ready", "agentId", "away");
            String own = server.create("For the last", "status", "ready", "agentId", "w" + (WAITERS - 1));
            assertThat(waiting.get(WAITERS - 1).join().at("/payload/card/id").asString())
                    .isEqualTo(own);
            String anybodys = server.create("For anybody", "status", "ready");
            assertThat(waiting.get(0).join().at("/payload/card/id").asString()).isEqualTo(anybodys);

            assertThat(tries() - WAITERS).isLessThan(10);
            assertThat(waiting).filteredOn(CompletableFuture::isDone).hasSize(2);
        }
    }
}
