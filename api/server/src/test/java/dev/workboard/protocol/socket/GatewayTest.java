package dev.workboard.protocol.socket;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.workboard.node.wire.RequestFault;
import dev.workboard.server.testing.Peer;
import dev.workboard.server.testing.TestServer;
import java.net.http.WebSocketHandshakeException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class GatewayTest {
    @TempDir
    static Path folder;

    private static TestServer server;
    private static Peer silent;

    @BeforeAll
    static void start() {
        server = new TestServer(folder);
        silent = Peer.open(server.url(), builder -> {});
    }

    @AfterAll
    static void aClientThatNeverConnectsIsClosedAndOthersAreToldOfTheShutdown() throws Exception {
        assertThat(silent.closed.get(20, TimeUnit.SECONDS)).isEqualTo(1008);
        Peer peer = server.connect("operator.read");
        server.close();
        assertThat(peer.closed.get(10, TimeUnit.SECONDS)).isEqualTo(1001);
        assertThat(peer.events)
                .extracting(frame -> frame.get("event").asString())
                .endsWith("shutdown");
    }

    private static Peer open() {
        return Peer.open(server.url(), builder -> {});
    }

    @Test
    void theHandshakeChallengesAndThenSaysHello() {
        try (Peer peer = open()) {
            JsonNode hello =
                    peer.signIn(TOKEN, "operator.write", "operator.pairing").get("payload");
            assertThat(peer.events.remove().at("/payload/nonce").asString()).isNotBlank();
            assertThat(hello.get("protocol").asInt()).isEqualTo(4);
            assertThat(each(hello.at("/auth/scopes"), "")).containsExactly("operator.write");
            assertThat(each(hello.at("/features/methods"), "")).contains("workboard.cards.list");
            assertThat(peer.call("workboard.cards.stats", Map.of()).get("ok").asBoolean())
                    .as("write includes read")
                    .isTrue();
        }
    }

    @Test
    void aWrongTokenProtocolOrFirstRequestEndsTheConnection() {
        Map<String, Function<Peer, JsonNode>> attempts = Map.of(
                "token",
                peer -> peer.signIn("wrong", "operator.read"),
                "protocol",
                peer -> peer.call(
                        "connect", Map.of("minProtocol", 5, "maxProtocol", 5, "auth", Map.of("token", TOKEN))),
                "connect",
                peer -> peer.call("workboard.cards.list", Map.of()));
        // A client that has not asked for reasons has only the message.
        for (String cause : attempts.keySet()) {
            Peer peer = open();
            Peer.refusal(attempts.get(cause).apply(peer)).naming(cause);
            assertThat(peer.closed.join()).isEqualTo(1008);
        }
    }

    @Test
    void moreThan64KibBeforeConnectEndsTheConnection() {
        Peer peer = open();
        JsonNode refusal = peer.send("1", "{\"id\":\"1\",\"params\":\"" + "x".repeat(66_000) + "\"}")
                .join();
        Peer.refusal(refusal).naming("65536");
        assertThat(peer.closed.join()).isEqualTo(1009);
    }

    @Test
    void badRequestsAreRefusedByNameAndTheConnectionGoesOn() {
        String start = "{\"type\":\"req\",\"id\":\"x\",\"method\":\"workboard.cards.create\",\"params\":";
        record Cause(RequestFault fault, String named) {}
        Map<String, Cause> causes = Map.of(
                start + "{\"title\":",
                new Cause(RequestFault.MALFORMED_REQUEST, "JSON"),
                start + "{\"title\":\"t\",\"a\":" + "[".repeat(70) + "]".repeat(70) + "}}",
                new Cause(RequestFault.MALFORMED_REQUEST, "64"),
                start + "{\"title\":\"t\",\"a\":\"" + "x".repeat(5_000_000) + "\"}}",
                new Cause(RequestFault.REQUEST_TOO_LARGE, "2097152"),
                start + "[]}",
                new Cause(RequestFault.MALFORMED_REQUEST, "object"),
                "{\"type\":\"req\",\"id\":\"x\",\"method\":\"no.such\"}",
                new Cause(RequestFault.UNKNOWN_OPERATION, "no.such"),
                "{\"type\":\"req\",\"id\":\"x\",\"method\":7}",
                new Cause(RequestFault.MALFORMED_REQUEST, "method"));
        try (Peer peer = server.connectForReasons("operator.admin")) {
            JsonNode before = peer.call("workboard.cards.list", Map.of()).get("payload");
            causes.forEach(
                    (request, cause) -> Peer.refusal(peer.send("x", request).join())
                            .refused(cause.fault())
                            .naming(cause.named()));
            assertThat(peer.send("invalid", "nonsense").join().at("/error/code").asString())
                    .isEqualTo("INVALID_REQUEST");
            assertThat(peer.call("workboard.cards.list", Map.of()).get("payload"))
                    .isEqualTo(before);
        }
    }

    @Test
    void onlyAPageOfTheServersOwnOriginGetsIn() {
        for (String origin : List.of("https://elsewhere.example", "http://127.0.0.1:1", "null")) {
            assertThatThrownBy(() -> Peer.open(server.url(), builder -> builder.header("Origin", origin)))
                    .cause()
                    .isInstanceOfSatisfying(
                            WebSocketHandshakeException.class,
                            refused -> assertThat(refused.getResponse().statusCode())
                                    .isEqualTo(403));
        }
        try (Peer page = Peer.open(server.url(), builder -> builder.header("Origin", server.url()))) {
            assertThat(page.signIn(TOKEN).get("ok").asBoolean()).isTrue();
        }
    }

    @Test
    void changeEventsEndAtTheListsRevisionAndReachOnlyReaders() {
        try (Peer reader = server.connect("operator.read");
                Peer blind = server.connect()) {
            List<CompletableFuture<JsonNode>> pipelined;
            try (Peer writer = server.connect("operator.write")) {
                pipelined = IntStream.range(0, 3000)
                        .mapToObj(i -> writer.start("workboard.cards.create", Map.of("title", "Card " + i)))
                        .toList();
                assertThat(pipelined).allMatch(answer -> answer.join().get("ok").asBoolean());
            }
            JsonNode list = reader.call("workboard.cards.list", Map.of()).get("payload");
            assertThat(list.get("cards").size()).isEqualTo(pipelined.size());
            await().until(() -> reader.events.stream()
                    .anyMatch(frame -> frame.at("/payload/cardsRevision").equals(list.at("/revision/revision"))));
            assertThat(reader.events.stream()
                            .skip(1)
                            .map(frame -> frame.get("seq").asInt()))
                    .startsWith(1)
                    .isSorted()
                    .hasSizeLessThan(pipelined.size());
            assertThat(blind.events).as("only the challenge").hasSize(1);
        }
    }
}
