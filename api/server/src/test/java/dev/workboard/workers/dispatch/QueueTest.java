package dev.workboard.workers.dispatch;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Refusal.Reason;
import dev.workboard.server.testing.Peer;
import dev.workboard.server.testing.ServerTest;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@Tag("both-databases")
class QueueTest extends ServerTest {
    private String next(String owner, Object... params) {
        JsonNode answer = server.call(
                "cards.claimNext",
                Stream.concat(Stream.of("ownerId", owner), Arrays.stream(params))
                        .toArray());
        return answer.at("/card/title").asString(answer.path("reason").asString(""));
    }

    private List<String> holds(String id) {
        return each(server.call("cards.explain", "id", id).get("holds"), "/reason");
    }

    @Test
    @Tag("slow")
    void fiftyAgentsDrainTwoThousandCardsAndEachIsClaimedOnce() throws Exception {
        Queue<String> claimed = new ConcurrentLinkedQueue<>();
        try (Peer peer = server.connect("operator.write")) {
            List<CompletableFuture<JsonNode>> created = IntStream.range(0, 2000)
                    .mapToObj(i -> peer.start(
                            "workboard.cards.create",
                            map("title", "Card " + i, "status", "ready", "boardId", "b" + i % 3)))
                    .toList();
            List<String> ids = created.stream()
                    .map(answer -> answer.join().at("/payload/card/id").asString())
                    .toList();
            ExecutorService agents = Executors.newFixedThreadPool(50);
            for (Future<String> reason : agents.invokeAll(IntStream.range(0, 50)
                    .<Callable<String>>mapToObj(agent -> () -> {
                        while (true) {
                            JsonNode next = peer.call("workboard.cards.claimNext", map("ownerId", "agent-" + agent))
                                    .get("payload");
                            if (!next.has("card")) {
                                return next.get("reason").asString();
                            }
                            claimed.add(next.at("/card/id").asString());
                            peer.call("workboard.cards.complete", map("id", next.at("/card/id")));
                        }
                    })
                    .toList())) {
                assertThat(reason.get()).isEqualTo("nothing_ready");
            }
            agents.shutdown();
            assertThat(claimed.stream().sorted())
                    .containsExactlyElementsOf(ids.stream().sorted().toList());
        }
        assertThat(server.call("cards.stats").at("/byStatus/done").asInt()).isEqualTo(2000);
    }

    @Test
    void itTakesCardsThatWouldSettleAndHonoursLabelsAndLimits() {
        String parent = server.create("Parent");
        server.create("Child", "parents", parent, "labels", "java,api");
        server.create("Other", "status", "ready", "labels", "java");
        server.create("Third", "status", "ready");
        server.create("Fourth", "status", "ready");
        server.call("cards.complete", "id", parent);
        server.call("boards.upsert", "id", "default", "orchestration", map("maxRunningPerOwner", 2, "maxRunning", 3));
        assertThat(List.of(
                        next("alpha", "labels", "java,api"),
                        next("alpha", "labels", "ja"),
                        next("alpha"),
                        next("alpha"),
                        next("beta"),
                        next("gamma")))
                .containsExactly("Child", "nothing_ready", "Other", "owner_busy", "Third", "nothing_ready");
        assertThat(each(server.call("cards.dispatch").get("skipped"), "/reason"))
                .containsExactly("board_limit");
        server.call("boards.upsert", "id", "default", "orchestration", map("maxRunning", null));
        assertThat(next("gamma")).isEqualTo("Fourth");
    }

    @Test
    void aWaitEndsWithAParentADateOrItsTimeAndAClientThatLeftGetsNothing() {
        String parent = server.create("Parent");
        server.create("Child", "parents", parent);
        server.create("Later", "scheduledAt", System.currentTimeMillis() + 60_000);
        assertThat(next("alpha", "waitSeconds", 0.1)).isEqualTo("nothing_ready");
        try (Peer leaver = server.connect("operator.write")) {
            CompletableFuture<JsonNode> abandoned =
                    leaver.start("workboard.cards.claimNext", map("ownerId", "leaver", "waitSeconds", 60));
            leaver.call("workboard.cards.explain", map("id", parent));
            assertThat(abandoned).isNotDone();
        }
        await().until(() -> server.get("/metrics", TOKEN).text().contains("workboard_connections 0.0"));
        try (Peer peer = server.connect("operator.write")) {
            CompletableFuture<JsonNode> first =
                    peer.start("workboard.cards.claimNext", map("ownerId", "alpha", "waitSeconds", 60));
            server.call("cards.complete", "id", parent);
            assertThat(first.join().at("/payload/card/title").asString()).isEqualTo("Child");
            CompletableFuture<JsonNode> second =
                    peer.start("workboard.cards.claimNext", map("ownerId", "beta", "waitSeconds", 60));
            peer.call("workboard.cards.explain", map("id", parent));
            server.skewMs.set(60_000);
            assertThat(second.join().at("/payload/card/title").asString()).isEqualTo("Later");
        }
    }

    @Test
    void withNoRuntimeReadyCardsAreSkippedAndStayReady() {
        List<String> ids = IntStream.range(0, 52)
                .mapToObj(i -> server.create("Card", "status", "ready", "agentId", "agent-" + i % 3))
                .toList();
        JsonNode pass = server.call("cards.dispatch");
        assertThat(pass.get("count").asInt()).isZero();
        assertThat(each(pass.get("skipped"), "/cardId")).isEqualTo(ids.subList(0, 50));
        assertThat(each(pass.get("skipped"), "/reason")).containsOnly("no_runtime");
        server.rpc(TOKEN, "cards.start", "id", ids.get(0))
                .refused(Reason.NO_RUNTIME)
                .naming("runtime.command");
        assertThat(server.call("cards.stats").at("/byStatus/ready").asInt()).isEqualTo(52);
    }

    @Test
    void explainListsEveryHoldInOrder() {
        String busy = server.create("Busy");
        server.call("cards.claim", "id", busy, "ownerId", "alpha");
        String id = server.create(
                "Held",
                "agentId",
                "alpha",
                "parents",
                busy,
                "scheduledAt",
                System.currentTimeMillis() + 60_000,
                "maxRetries",
                1,
                "metadata",
                map("failureCount", 2));
        server.call("cards.archive", "id", id);
        assertThat(holds(id))
                .containsExactly(
                        "archived", "parent_not_done", "scheduled", "retry_budget", "owner_busy", "no_runtime");
        assertThat(holds(busy)).containsExactly("status", "claimed", "no_runtime");
        assertThat(holds(server.create("Only todo"))).containsExactly("status", "no_runtime");
    }

    @Test
    void theSlashCommandMirrorsTheCli() {
        UnaryOperator<String> say =
                text -> server.call("command", "text", text).get("text").asString();
        assertThat(say.apply("/workboard")).isEqualTo("There are no cards.");
        String id =
                say.apply("/workboard create Rotate  the keys").substring("Created ".length(), "Created ".length() + 8);
        assertThat(say.apply("/workboard move " + id + " --status ready"))
                .isEqualTo(id + " ready    normal [default] Rotate  the keys")
                .isEqualTo(say.apply("list"));
        assertThat(say.apply("/workboard show " + id))
                .startsWith("Rotate  the keys\nid: " + id)
                .endsWith("board: default");
        assertThat(say.apply("/workboard dispatch")).isEqualTo("dispatch: started=0 failures=0 promoted=0 blocked=0");
        assertThat(List.of(
                        "/workboard dance",
                        "/workboard show",
                        "/workboard show zzz",
                        "/workboard move " + id,
                        "/workboard move " + id + " --status up"))
                .allMatch(text ->
                        server.call("command", "text", text).get("isError").asBoolean());
        try (Peer reader = server.connect("operator.read")) {
            assertThat(reader.call("workboard.command", map("text", "/workboard help"))
                            .at("/payload/text")
                            .asString())
                    .hasLineCount(5);
            assertThat(reader.call("workboard.command", map("text", "/workboard create x"))
                            .at("/error/code")
                            .asString())
                    .isEqualTo("FORBIDDEN");
        }
    }

    @Test
    void whatARefusedCallHadWrittenIsNotOfferedAndTakesNoPlace() {
        server.call("cards.claimNext", "ownerId", "alpha");
        server.create("First", "status", "backlog");

        assertThat(server.rpc(
                                TOKEN,
                                "cards.create",
                                "title",
                                "Undone",
                                "status",
                                "ready",
                                "parents",
                                List.of("missing"))
                        .status())
                .isNotEqualTo(200);

        assertThat(server.call("cards.claimNext", "ownerId", "alpha")
                        .get("reason")
                        .asString())
                .isEqualTo("nothing_ready");
        assertThat(server.card(server.create("Next", "status", "ready"))
                        .get("position")
                        .asInt())
                .isEqualTo(1000);
    }

    @Test
    void aLabelMayHoldAnyCharacter() {
        for (String label : List.of("a\\u0000", "a\\ud800", "a?")) {
            server.post(
                            "/rpc/workboard.cards.create",
                            TOKEN,
                            "{\"title\":\"%s\",\"status\":\"ready\",\"labels\":[\"%s\"]}".formatted(label, label))
                    .ok();
        }
        assertThat(server.call("cards.claimNext", "ownerId", "one", "labels", List.of("a?"))
                        .at("/card/title")
                        .asString())
                .isEqualTo("a?");
        assertThat(server.call("cards.claimNext", "ownerId", "two", "labels", List.of("a\0"))
                        .at("/card/title")
                        .asString())
                .isEqualTo("a\0");
    }
}
