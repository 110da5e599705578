package dev.workboard.protocol.socket;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.query.JsonSpool;
import dev.workboard.server.testing.Peer;
import dev.workboard.server.testing.ServerTest;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OverloadTest extends ServerTest {
    private void fill(int cards) {
        try (Peer peer = server.connect("operator.write")) {
            assertThat(IntStream.range(0, cards)
                            .mapToObj(i -> peer.start(
                                    "workboard.cards.create", Map.of("title", "Card " + i, "notes", "x".repeat(4000))))
                            .toList())
                    .allMatch(answer -> answer.join().get("ok").asBoolean());
        }
    }

    private double connections() {
        return server.get("/metrics", TOKEN)
                .text()
                .lines()
                .filter(line -> line.startsWith("workboard_connections "))
                .mapToDouble(line -> Double.parseDouble(line.split(" ", -1)[1]))
                .sum();
    }

    private Peer deafAfterAsking(int lists) {
        Peer peer = server.connect("operator.read");
        peer.stopReading();
        IntStream.range(0, lists).forEach(i -> peer.fire("workboard.cards.list"));
        return peer;
    }

    @Test
    void aClientThatStopsReadingIsDroppedAndOthersAreServed() {
        fill(250);
        try (Peer deaf = deafAfterAsking(100);
                Peer other = server.connect("operator.read")) {
            await().until(() -> connections() == 1);
            assertThat(other.call("workboard.cards.list", Map.of()).at("/payload/cards"))
                    .hasSize(250);
        }
    }

    @Test
    @Tag("slow")
    void clientsThatStallWithinTheirOwnLimitsShareOneForAll() {
        fill(250);
        List<Peer> deaf = Stream.generate(() -> deafAfterAsking(28)).limit(8).toList();

        await().until(() -> connections() <= 4);
        assertThat(connections()).isPositive();
        deaf.forEach(Peer::close);
    }

    @Test
    void requestsBeyondTheBudgetAreRefusedAtOnceUntilOthersEnd() {
        Map<String, Object> waiting = Map.of("ownerId", "idle", "waitSeconds", 60, "padding", "x".repeat(2_000_000));
        try (Peer peer = server.connect("operator.write")) {
            List<CompletableFuture<JsonNode>> answers = Stream.generate(
                            () -> peer.start("workboard.cards.claimNext", waiting))
                    .limit(40)
                    .toList();

            assertThat(answers.get(39).join().at("/error/code").asString()).isEqualTo("UNAVAILABLE");
            assertThat(answers.get(0)).isNotDone();
            assertThat(server.rpc(TOKEN, "cards.stats", "padding", waiting.get("padding"))
                            .status())
                    .isEqualTo(503);
            assertThat(server.get("/readyz", null).status()).isEqualTo(200);
        }
        await().until(() -> server.rpc(TOKEN, "cards.stats", "padding", waiting.get("padding"))
                        .status()
                == 200);
    }

    @Test
    void aRequestOfManyTinyValuesCountsAsWhatItTakesParsed() {
        Map<String, Object> waiting =
                Map.of("ownerId", "idle", "waitSeconds", 60, "padding", Collections.nCopies(300_000, Map.of()));
        try (Peer peer = server.connect("operator.write")) {
            CompletableFuture<JsonNode> first = peer.start("workboard.cards.claimNext", waiting);
            assertThat(peer.call("workboard.cards.claimNext", waiting)
                            .at("/error/code")
                            .asString())
                    .isEqualTo("UNAVAILABLE");
            assertThat(server.rpc(TOKEN, "cards.stats", "padding", waiting.get("padding"))
                            .status())
                    .isEqualTo(503);
            assertThat(first).isNotDone();
        }
    }

    @Test
    @Tag("slow")
    void aListTooLargeForTheHeapArrivesWhole() {
        fill(2200);
        try (Peer peer = server.connect("operator.read")) {
            JsonNode list = peer.call("workboard.cards.list", Map.of()).get("payload");

            assertThat(list.toString().length()).isGreaterThan(JsonSpool.HEAP_BYTES);
            assertThat(list.get("cards").size()).isEqualTo(2200);
            assertThat(server.call("cards.list").equals(list)).isTrue();
            assertThat(server.call("cards.export").get("cards").equals(list.get("cards")))
                    .isTrue();
        }
    }
}
