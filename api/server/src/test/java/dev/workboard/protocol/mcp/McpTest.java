package dev.workboard.protocol.mcp;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.workboard.protocol.AllOperations;
import dev.workboard.protocol.testing.Reply;
import dev.workboard.server.testing.ServerTest;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class McpTest extends ServerTest {
    private static String message(Object id, String method, Object params) {
        return JsonMapper.shared()
                .writeValueAsString(
                        id == null
                                ? map("jsonrpc", "2.0", "method", method, "params", params)
                                : map("jsonrpc", "2.0", "id", id, "method", method, "params", params));
    }

    private static String call(String tool, Object... args) {
        return message(1, "tools/call", map("name", "workboard_" + tool, "arguments", map(args)));
    }

    private JsonNode use(String tool, Object... args) {
        JsonNode result = server.post("/mcp", TOKEN, call(tool, args)).ok().get("result");
        assertThat(result.get("isError").asBoolean()).as("%s", result).isFalse();
        assertThat(result.at("/content/0/text").asString().getBytes(UTF_8).length)
                .isLessThanOrEqualTo(AnswerLimit.BYTES);
        return result.get("structuredContent");
    }

    private void awaitFirstTry() {
        await().until(() -> server.get("/metrics", TOKEN)
                .text()
                .lines()
                .anyMatch(line -> line.matches("workboard_commands_seconds_count.*ClaimNext.* [1-9].*")));
    }

    private void assertNobodyWaits() {
        String id = server.create("Work", "status", "ready");
        assertThat(server.call("cards.claimNext", "ownerId", "later", "waitSeconds", 5)
                        .at("/card/id")
                        .asString())
                .isEqualTo(id);
    }

    @Test
    void aCancelledWaitClaimsNothing() {
        CompletableFuture<Reply> waiting = CompletableFuture.supplyAsync(
                () -> server.post("/mcp", TOKEN, call("claim_next", "waitSeconds", 50, "requestId", "r")));
        awaitFirstTry();
        assertThat(server.post("/mcp", TOKEN, message(null, "notifications/cancelled", map("requestId", 1)))
                        .status())
                .isEqualTo(202);
        assertThat(waiting.join().ok().at("/result/_meta/details/reason").asString())
                .isEqualTo("cancelled");
        assertNobodyWaits();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/mcp", "/tools/invoke", "/rpc/workboard.cards.claimNext"})
    void aClientThatHasGoneClaimsNothing(String path) throws IOException {
        String body = path.equals("/mcp")
                ? call("claim_next", "waitSeconds", 50)
                : "{\"ownerId\":\"a\",\"waitSeconds\":50,\"tool\":\"workboard_claim_next\",\"args\":{\"waitSeconds\":50}}";
        URI url = URI.create(server.url());
        try (Socket client = new Socket(url.getHost(), url.getPort())) {
            client.getOutputStream()
                    .write(
                            "POST %s HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer %s\r\nContent-Length: %d\r\n\r\n%s"
                                    .formatted(path, TOKEN, body.length(), body)
                                    .getBytes(UTF_8));
            awaitFirstTry();
            client.shutdownOutput();
            assertThat(new String(client.getInputStream().readAllBytes(), UTF_8))
                    .contains("cancelled");
        }
        assertNobodyWaits();
    }

    @Test
    void aConnectionServesOnAfterAWait() {
        for (int i = 0; i < 20; i++) {
            assertThat(use("claim_next", "waitSeconds", 0.005).get("reason").asString())
                    .isEqualTo("nothing_ready");
            assertThat(server.call("cards.claimNext", "ownerId", "a", "waitSeconds", 0.005)
                            .has("reason"))
                    .isTrue();
        }
    }

    @Test
    void aWaitEndsBeforeClientsGiveUp() {
        ToolCaller echo = (tool, arguments, withdrawn) -> CompletableFuture.completedFuture(arguments.toString());
        assertThat(new McpCall(AllOperations.DECLARED, echo, new CompletableFuture<>())
                        .run("workboard_claim_next", map("wait_seconds", "60"))
                        .join()
                        .structuredContent())
                .isEqualTo(Map.of("waitSeconds", 50));
    }

    @Test
    void aListIsPagedWithinTheLimit() {
        List<String> made = IntStream.range(0, 60)
                .mapToObj(i -> server.create("漢".repeat(180)))
                .toList();
        assertThat(server.tool(TOKEN, "a", "list")
                        .ok()
                        .at("/result/details/nextCursor")
                        .isString())
                .isTrue();
        List<String> listed = new ArrayList<>();
        String cursor = "";
        do {
            JsonNode page = use("list", "limit", 200, "cursor", cursor);
            listed.addAll(each(page.get("cards"), "/id"));
            cursor = page.path("nextCursor").stringValue(null);
        } while (cursor != null);
        assertThat(listed).isEqualTo(made);
    }

    @Test
    void anInboxHandsOutNoMoreThanAnAnswerHolds() {
        server.plain("sessions.create", "key", "agent:main:main").ok();
        List<String> prompts =
                IntStream.range(0, 3).mapToObj(i -> i + "x".repeat(9000)).toList();
        prompts.forEach(text -> server.plain("sessions.prompt", "sessionKey", "agent:main:main", "text", text)
                .ok());
        String take = message(1, "tools/call", map("name", "session_inbox", "arguments", map()));

        JsonNode first = server.post("/mcp?agent=main", TOKEN, take).ok().at("/result/structuredContent");
        assertThat(each(first.get("messages"), "/text")).isEqualTo(prompts.subList(0, 2));
        assertThat(first.get("hasMore").asBoolean()).isTrue();
        JsonNode rest = server.post("/mcp?agent=main", TOKEN, take).ok().at("/result/structuredContent");
        assertThat(each(rest.get("messages"), "/text")).isEqualTo(prompts.subList(2, 3));
        assertThat(rest.has("hasMore")).isFalse();
    }

    @Test
    void aLargeCardAndAttachmentComeInParts() {
        String id = server.create("Large", "status", "ready");
        List<String> comments =
                IntStream.range(0, 40).mapToObj(i -> i + "🚀\"".repeat(600)).toList();
        comments.forEach(body -> server.call("cards.comment", "id", id, "body", body));
        byte[] content = new byte[256 * 1024];
        new Random(1).nextBytes(content);
        String base64 = Base64.getEncoder().encodeToString(content);
        String file = server.call("cards.attachments.add", "id", id, "fileName", "f", "contentBase64", base64)
                .at("/card/metadata/attachments/0/id")
                .asString();

        assertThat(String.join("", each(pieces("attachment_read", file, "/contentBase64"), "")))
                .isEqualTo(base64);
        assertThat(pieces("read", id, "/card/metadata/comments").findValuesAsString("body"))
                .isEqualTo(comments);
        JsonNode claimed = use("claim_next");
        assertThat(claimed.get("token").asString()).hasSize(36);
        assertThat(claimed.at("/truncated/parts/0/part").asString()).isEqualTo("/workerContext");
    }

    /** Follows an answer's advice until it has all of one part. */
    private JsonNode pieces(String tool, String id, String part) {
        JsonNode answer = use(tool, "id", id);
        List<JsonNode> pieces = new ArrayList<>(List.of(answer.at(part)));
        while (true) {
            Optional<JsonNode> cut = answer.at("/truncated/parts")
                    .valueStream()
                    .filter(any -> any.get("part").asString().equals(part))
                    .findFirst();
            if (cut.isEmpty()) {
                return JsonMapper.shared().valueToTree(pieces);
            }
            answer = use(tool, "id", id, "part", part, "offset", cut.get().get("nextOffset"));
            pieces.add(answer.get("value"));
        }
    }

    @Test
    void anUnknownRevisionIsRefusedAndEachOfferedOneIsMet() {
        Reply refused = server.post("/mcp", TOKEN, message(1, "ping", map()), "MCP-Protocol-Version", "1999-01-01");
        assertThat(refused.status()).isEqualTo(400);
        assertThat(each(refused.json().at("/error/data/supported"), ""))
                .containsExactly("2025-03-26", "2025-06-18", "2025-11-25", "2026-07-28");

        String batch = "[" + message(1, "ping", map()) + "," + message(null, "notifications/initialized", map()) + ","
                + message(2, "nothing", map()) + "]";
        assertThat(each(
                        server.post("/mcp", TOKEN, batch, "MCP-Protocol-Version", "2025-03-26")
                                .ok(),
                        "/error/code"))
                .containsExactly("", "-32601");
    }

    @Test
    void theRevisionWithoutAHandshakeIsServed() {
        Map<String, Object> meta = map(
                "io.modelcontextprotocol/protocolVersion",
                "2026-07-28",
                "io.modelcontextprotocol/clientCapabilities",
                map());
        for (String method : List.of("server/discover", "tools/list")) {
            assertThat(server.post(
                                    "/mcp",
                                    TOKEN,
                                    message(1, method, map("_meta", meta)),
                                    "MCP-Protocol-Version",
                                    "2026-07-28",
                                    "Mcp-Method",
                                    method)
                            .ok()
                            .get("result")
                            .toString())
                    .contains("workboard_claim_next");
        }
        String create = message(
                1,
                "tools/call",
                map("_meta", meta, "name", "workboard_create", "arguments", map("title", "Räkna", "labels", "a")));
        JsonNode result = server.post(
                        "/mcp",
                        TOKEN,
                        create,
                        "MCP-Protocol-Version",
                        "2026-07-28",
                        "Mcp-Method",
                        "tools/call",
                        "Mcp-Name",
                        "workboard_create")
                .ok()
                .get("result");
        assertThat(result.at("/structuredContent/card/title").asString()).isEqualTo("Räkna");
        assertThat(result.get("resultType").asString()).isEqualTo("complete");
    }
}
