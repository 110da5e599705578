package dev.workboard.node.cluster;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static dev.workboard.testkit.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.concurrent.Scheduler;
import dev.workboard.log.EventLog;
import dev.workboard.openclaw.testing.StandInGateway;
import dev.workboard.server.testing.Peer;
import dev.workboard.server.testing.TestServer;
import dev.workboard.sql.PostgresDatabase;
import dev.workboard.testkit.Postgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What one node keeps in its memory must work from another. */
@Tag("slow")
class ClusterTest {
    private static final String HOME = "agent:main:main";

    @TempDir
    Path root;

    private TestServer leader;
    private TestServer follower;

    @BeforeEach
    void startBoth() {
        Map<String, String> settings = Map.of(
                "WORKBOARD_DATABASE_URL",
                Postgres.get().newStore(),
                "WORKBOARD_AGENTS_LOCAL_COMMAND",
                "sh -c 'echo started; exec sleep 60'");
        leader = new TestServer(root.resolve("one"), settings);
        follower = new TestServer(root.resolve("two"), settings);
    }

    @AfterEach
    void stopBoth() {
        Stream.of(follower, leader).filter(Objects::nonNull).forEach(TestServer::close);
    }

    private static void awaitEvent(Peer peer, String name) {
        await().until(() -> peer.events.stream()
                .anyMatch(frame -> frame.get("event").asString().equals(name)));
    }

    @Test
    void aWriteWakesTheOtherNodesViewersAndWaitingAgents() {
        try (Peer peer = follower.connect("operator.write")) {
            CompletableFuture<JsonNode> waiting =
                    peer.start("workboard.cards.claimNext", map("ownerId", "alpha", "waitSeconds", 60));
            peer.call("workboard.cards.dispatch", map());
            String id = leader.create("Wanted", "status", "ready");

            assertThat(waiting.join().at("/payload/card/id").asString()).isEqualTo(id);
            awaitEvent(peer, "plugin.workboard.changed");
        }
    }

    @Test
    void aRevokedKeysConnectionEndsOnEveryNode() throws Exception {
        String key = leader.call("keys.create", "name", "pat", "scopes", List.of("read"))
                .get("token")
                .asString();
        Peer peer = Peer.open(follower.url(), builder -> {});
        assertThat(peer.signIn(key, "operator.read").get("ok").asBoolean()).isTrue();

        leader.call("keys.revoke", "name", "pat");

        assertThat(follower.rpc(key, "cards.list").status()).isEqualTo(401);
        assertThat(peer.closed.get(10, TimeUnit.SECONDS)).isEqualTo(1008);
    }

    @Test
    void ticketsAndCommandsToPagesCrossNodes() {
        leader.plainTool(TOKEN, "show_widget", "title", "W", "widget_code", "<p>here</p>", "pin", true)
                .ok();
        assertThat(follower.get(
                                leader.plain("board.get", "sessionKey", HOME)
                                        .ok()
                                        .at("/widgets/0/frameUrl")
                                        .asString(),
                                null)
                        .text())
                .contains("<p>here</p>");

        try (Peer page = follower.connect("operator.read")) {
            assertThat(leader.plainTool(TOKEN, "dashboard", "action", "focus_tab", "tabId", "main")
                            .ok()
                            .at("/result/details/delivered")
                            .asInt())
                    .isOne();
            awaitEvent(page, "board.command");
        }
    }

    @Test
    void aRunsOutputAndItsStopReachItFromAnotherNode() {
        String id = leader.create("Long", "agentId", "local");
        follower.call("cards.start", "id", id);
        await().until(() ->
                each(leader.call("cards.logs", "id", id).get("runs"), "/output").equals(List.of("started\n")));

        assertThat(leader.call("cards.stop", "id", id).at("/card/status").asString())
                .isEqualTo("blocked");
        assertThat(follower.call("status").get("workers").asInt()).isZero();
    }

    @Test
    void aRedactionLeavesNoTraceInEitherNodesViews() throws IOException {
        String id = leader.create("Title", "notes", "hunter2secretvalue");
        assertThat(follower.card(id).toString()).contains("hunter2");

        leader.call("events.redact", "position", 1, "reason", "A secret");

        for (String file : List.of("one/views.sqlite", "two/views.sqlite", "two/views.sqlite-wal")) {
            assertThat(new String(Files.readAllBytes(root.resolve(file)), UTF_8))
                    .doesNotContain("hunter2");
        }
        assertThat(follower.call("cards.comment", "id", id, "body", "Seen").toString())
                .doesNotContain("hunter2");
    }

    @Test
    void theLinkAndItsRunsAreUsedFromAnyNodeAndPassOnWithTheLead() throws Exception {
        try (StandInGateway gateway = new StandInGateway()) {
            follower.call("gateway.link", "url", gateway.url(), "token", StandInGateway.SHARED_TOKEN);
            assertThat(follower.call("status").at("/link/state").asString()).isEqualTo("connected");
            assertThat(follower.rpc(TOKEN, "cards.start", "id", "missing")
                            .json()
                            .at("/error/code")
                            .asString())
                    .isEqualTo("workboard_error");
            String id = follower.create("Work", "agentId", "alpha");
            String session =
                    follower.call("cards.start", "id", id).get("sessionKey").asString();
            assertThat(List.of(
                            leader.call("status").get("workers").asInt(),
                            follower.call("status").get("workers").asInt()))
                    .containsExactly(1, 0);

            leader.close();
            await().until(() -> follower.rpc(TOKEN, "status")
                    .json()
                    .at("/link/state")
                    .asString("")
                    .equals("connected"));
            gateway.play("done", session);

            await().until(() -> follower.card(id).get("status").asString().equals("review"));
            assertThat(gateway.calls("agent")).hasSize(1);
        }
    }

    @Test
    void aLongMessageArrivesWhole() {
        String text = "\u00e9\ud83d\ude80".repeat(20_000);
        try (EventLog log = EventLog.open(new PostgresDatabase(Postgres.get().newStore()));
                Cluster first = new Cluster(log, new Scheduler());
                Cluster second = new Cluster(log, new Scheduler())) {
            first.topic("echo", String.class, String.class, CompletableFuture::completedFuture);
            Topic<String, String> echo = second.topic(
                    "echo", String.class, String.class, asked -> CompletableFuture.completedFuture("not the leader"));
            first.join(leads -> {});
            second.join(leads -> {});

            assertThat(echo.askLeader(text).join()).isEqualTo(text);
        }
    }
}
