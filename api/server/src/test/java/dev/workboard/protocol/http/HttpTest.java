package dev.workboard.protocol.http;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Refusal.Reason;
import dev.workboard.node.wire.RequestFault;
import dev.workboard.protocol.AllOperations;
import dev.workboard.protocol.catalog.OpenApi;
import dev.workboard.protocol.catalog.Operation;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.testing.Reply;
import dev.workboard.server.testing.Peer;
import dev.workboard.server.testing.TestServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class HttpTest {
    @TempDir
    Path folder;

    private TestServer server;

    @BeforeEach
    void start() throws IOException {
        Files.createDirectories(folder.resolve("alpha"));
        Files.createDirectories(folder.resolve("beta"));
        Files.writeString(
                folder.resolve("workboard.yaml"),
                "agents:\n  alpha: {workspace: '%s/alpha', confined: true}\n".formatted(folder));
        server = new TestServer(folder, Map.of("WORKBOARD_AGENTS_BETA_WORKSPACE", folder + "/beta"));
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void probesNeedNoTokenAndEverythingElseDoes() {
        assertThat(server.get("/healthz", null).ok().get("ok").asBoolean()).isTrue();
        assertThat(server.get("/readyz", null).ok().get("ready").asBoolean()).isTrue();
        for (String token : Arrays.asList(null, "wrong")) {
            assertThat(List.of(
                            server.get("/metrics", token),
                            server.rpc(token, "cards.list"),
                            server.tool(token, "alpha", "list")))
                    .allMatch(reply -> reply.status() == 401);
        }
    }

    @Test
    void eachKindOfRefusalHasItsStatus() {
        String id = server.create("A");
        assertThat(server.rpc(TOKEN, "cards.create").status()).isEqualTo(400);
        assertThat(server.post("/rpc/workboard.cards.create", TOKEN, "{\"title\":")
                        .status())
                .isEqualTo(400);
        assertThat(server.post("/rpc/workboard.cards.create", TOKEN, "{}", Routes.SCOPES_HEADER, "operator.read")
                        .status())
                .isEqualTo(403);
        assertThat(server.rpc(TOKEN, "cards.nope").status()).isEqualTo(404);
        assertThat(server.get("/nope", null).status()).isEqualTo(404);
        assertThat(server.get("/rpc/workboard.cards.list", TOKEN).status()).isEqualTo(405);
        assertThat(server.rpc(TOKEN, "cards.move", "id", id, "expectedUpdatedAt", 1)
                        .status())
                .isEqualTo(409);
        assertThat(server.rpc(TOKEN, "cards.create", "title", "A", "padding", "x".repeat(3_000_000))
                        .status())
                .isEqualTo(413);
        assertThat(server.post("/rpc/workboard.cards.stats", TOKEN, "")
                        .ok()
                        .get("total")
                        .asInt())
                .isOne();
    }

    @Test
    void aToolAnswersAsTextAndDetailsAndNamesTheCauseOfARefusal() {
        JsonNode result = server.tool(TOKEN, "anybody", "create", "title", "A", "metadata", map("failureCount", 3))
                .ok()
                .get("result");
        assertThat(JsonMapper.shared().readTree(result.at("/content/0/text").asString()))
                .isEqualTo(result.get("details"));
        assertThat(result.at("/details/card/metadata").has("failureCount"))
                .as("not among the tool's arguments")
                .isFalse();

        Reply refusal = server.tool(
                TOKEN, "alpha", "complete", "id", result.at("/details/card/id").asString());
        assertThat(refusal.status()).isEqualTo(400);
        assertThat(refusal.json().at("/error/type").asString()).isEqualTo("tool_error");
        refusal.refused(Reason.NOT_CLAIMED);
        assertThat(server.tool(TOKEN, "alpha", "nope").json().at("/error/type").asString())
                .isEqualTo("not_found");
    }

    @Test
    @Tag("slow")
    void noValueOfAnyParameterCausesAnInternalError() {
        List<String> values = List.of(
                "null",
                "true",
                "-1",
                "1.5",
                "1e999",
                "9".repeat(400),
                "\"\"",
                "\"x\"",
                "\"\\ud800\\u0000\"",
                "[]",
                "[null]",
                "[{}]",
                "[[1]]",
                "{}",
                "{\"a\":1}");
        try (Peer peer = server.connect("operator.admin")) {
            for (Operation method : AllOperations.DECLARED.methods()) {
                String id = server.create("Target");
                List<CompletableFuture<JsonNode>> answers = new ArrayList<>();
                for (Param<?> param : method.signature().all()) {
                    for (String value : param.name().equals("waitSeconds") ? List.of("null", "[]") : values) {
                        String n = "n" + answers.size();
                        answers.add(peer.send(n, """
                                {"type":"req","id":"%s","method":"%s","params":{"id":"%s","title":"t","ownerId":"o","%s":%s}}""".formatted(n, method.name(), id, param.name(), value)));
                    }
                }
                assertThat(answers)
                        .extracting(answer -> answer.join().at("/error/code").asString(""))
                        .as(method.name())
                        .doesNotContain("INTERNAL", "UNAVAILABLE");
            }
        }
        assertThat(server.call("cards.list").get("cards")).isNotEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/rpc/health",
                "/tools/invoke",
                "/mcp",
                "/readyz",
                "/nowhere",
                "/workboard",
                "/__openclaw__/board/a/b/index.html"
            })
    void aRefusalThatOvertakesItsBodySaysThatTheConnectionEnds(String path) throws IOException {
        try (Socket socket = new Socket(
                InetAddress.getLoopbackAddress(), URI.create(server.url()).getPort())) {
            socket.getOutputStream()
                    .write(("POST " + path + " HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n")
                            .getBytes(UTF_8));
            assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8))
                    .startsWith("HTTP/1.1 4")
                    .contains("Connection: close");
        }
    }

    @Test
    void oddTextComesBackAsItWasSent() {
        JsonNode created = server.post(
                        "/rpc/workboard.cards.create",
                        TOKEN,
                        "{\"title\":\"'; DROP TABLE cards; \\ud83d \\u0000 </script> 🚀\"}")
                .ok();
        assertThat(created.at("/card/title").asString()).isEqualTo("'; DROP TABLE cards; \ud83d \0 </script> 🚀");
        assertThat(server.call("cards.list").at("/cards/0")).isEqualTo(created.get("card"));
    }

    @Test
    void aNameThatPostgresqlCouldNotHoldIsRefusedOnSqliteToo() {
        server.rpc(TOKEN, "cards.create", "title", "Odd", "agentId", "a\0b")
                .refused(Reason.INVALID_PARAMETER)
                .naming("U+0000");
        assertThat(server.call("cards.list").get("cards")).isEmpty();
    }

    @Test
    void whatLeavesAWindowCanStillBeRead() {
        String id = server.create("Full");
        String subscription = server.call("notifications.subscribe", "cardId", id)
                .at("/subscription/id")
                .asString();
        for (int i = 1; i <= 45; i++) {
            server.call("cards.attachments.add", "id", id, "fileName", "f" + i, "contentBase64", "aGk=");
            server.call("cards.block", "id", id, "reason", "r" + i);
        }
        server.call("cards.archive", "id", id);
        JsonNode attached = server.call("cards.attachments.list", "id", id);
        assertThat(attached.at("/card/metadata/attachments")).hasSize(20);
        assertThat(server.call(
                                "cards.attachments.get",
                                "id",
                                attached.at("/attachments/0/id").asString())
                        .at("/attachment/fileName")
                        .asString())
                .isEqualTo("f1");

        List<JsonNode> racing = IntStream.range(0, 9)
                .parallel()
                .mapToObj(i -> server.call("notifications.advance", "subscriptionId", subscription, "limit", 5))
                .toList();
        assertThat(racing.stream().flatMap(answer -> each(answer.get("events"), "/message").stream()))
                .hasSize(45)
                .doesNotHaveDuplicates();
    }

    @Test
    void restrictedCallersStayInsideTheirWorkspaces() throws IOException {
        Files.createSymbolicLink(folder.resolve("alpha/out"), folder);
        Map<String, Boolean> forAlpha = Map.of(
                "/alpha/new/folder",
                true,
                "/alpha/out/alpha",
                true,
                "/alpha/out",
                false,
                "/alpha/../beta",
                false,
                "/alpha/none/../out/x",
                false,
                "/alphabet",
                false);
        forAlpha.forEach((path, allowed) -> assertThat(server.tool(
                                TOKEN,
                                "alpha",
                                "create",
                                "title",
                                "A",
                                "workspace",
                                map("kind", "dir", "path", folder + path))
                        .status())
                .as(path)
                .isEqualTo(allowed ? 200 : 400));
        try (Peer writer = server.connect("operator.write")) {
            assertThat(writer.call(
                                    "workboard.cards.create",
                                    map("title", "A", "workspace", map("kind", "dir", "path", folder + "/beta")))
                            .get("ok")
                            .asBoolean())
                    .isTrue();
            assertThat(writer.call(
                                    "workboard.cards.create",
                                    map(
                                            "title",
                                            "A",
                                            "metadata",
                                            map(
                                                    "automation",
                                                    map("workspace", map("kind", "worktree", "sourcePath", "/etc")))))
                            .get("ok")
                            .asBoolean())
                    .isFalse();
        }
    }

    @Test
    void theWorkerContextHoldsParentsResultsAndNeverTheToken() {
        server.call("boards.upsert", "id", "default", "orchestration", map("orchestratorProfile", "planner"));
        String parent = server.create("Design");
        server.call("cards.complete", "id", parent, "summary", "Use a queue.");
        String child = server.create("Build", "parents", List.of(parent), "notes", "Keep it small.");
        String token = server.call("cards.claim", "id", child, "ownerId", "alpha")
                .get("token")
                .asString();
        server.call("cards.comment", "id", child, "body", "first\n## Not a heading");
        assertThat(server.tool(TOKEN, "alpha", "read", "id", child)
                        .ok()
                        .at("/result/details/workerContext")
                        .asString())
                .contains(
                        "# Card " + child,
                        "Keep it small.",
                        "Design · Use a queue.",
                        "Orchestrator profile: planner",
                        ": first\n  ## Not a heading")
                .doesNotContain(token, "## Attempts");
    }

    @Test
    void metricsCountCommandsCardsAndConnections() {
        server.create("A", "status", "ready");
        server.rpc(TOKEN, "cards.claim", "id", "none", "ownerId", "alpha");
        server.call("cards.stats");
        try (Peer peer = server.connect()) {
            assertThat(server.get("/metrics", TOKEN).text())
                    .contains(
                            "workboard_commands_seconds_count{command=\"CreateCard\",outcome=\"ok\"} 1",
                            "workboard_commands_seconds_count{command=\"ClaimCard\",outcome=\"refused\"} 1",
                            "workboard_commit_batch_size_bucket",
                            "workboard_projection_lag 0.0",
                            "workboard_cards{status=\"ready\"} 1.0",
                            "workboard_connections 1.0");
        }
    }

    @Test
    void writingACardBackWholeLendsItNoAuthorityAndReopensItCleanly() {
        ObjectNode card = (ObjectNode) server.tool(
                        TOKEN,
                        "alpha",
                        "create",
                        "title",
                        "A",
                        "status",
                        "done",
                        "workspace",
                        map("kind", "dir", "path", folder + "/alpha"))
                .ok()
                .at("/result/details/card");
        JsonNode reopened = server.call("cards.update", "id", card.get("id"), "patch", card.put("status", "todo"))
                .get("card");
        assertThat(reopened.get("metadata")).isEqualTo(card.get("metadata"));
        assertThat(reopened.has("completedAt")).isFalse();
    }

    @Test
    void newsCannotBeDatedAheadOfWhatIsStillToCome() {
        long later = System.currentTimeMillis() + 3_600_000;
        String id = server.create("A", "metadata", map("stale", map("detectedAt", later)));
        assertThat(server.card(id).at("/metadata/stale/detectedAt").asLong()).isLessThan(later);
        assertThat(server.rpc(
                                TOKEN,
                                "cards.update",
                                "id",
                                id,
                                "metadata",
                                map(
                                        "notifications",
                                        List.of(map("kind", "failed", "message", "m", "createdAt", later))))
                        .status())
                .isEqualTo(400);
        server.post("/rpc/a%00b", TOKEN, "{}").refused(RequestFault.MALFORMED_REQUEST);
    }

    @Test
    void theOpenApiDocumentIsServedWithoutAToken() {
        assertThat(server.get("/openapi.json", null).ok().toString())
                .isEqualTo(OpenApi.document(AllOperations.DECLARED).toString());
    }
}
