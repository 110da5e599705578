package dev.workboard.server.contract;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import dev.workboard.node.wire.RequestFault;
import dev.workboard.protocol.testing.Reply;
import dev.workboard.server.testing.Peer;
import dev.workboard.server.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The scenarios check which reason each refusal has. This checks where each route puts it, and that all are documented. */
class RefusalReasonsTest {
    private static final Pattern DOCUMENTED = Pattern.compile("^\\| `([a-z_]+)` \\|", Pattern.MULTILINE);
    private static final JsonNode NO_TITLE = json("{\"reason\": \"missing_parameter\", \"parameter\": \"title\"}");

    private static TestServer server;

    @BeforeAll
    static void start(@TempDir Path folder) {
        server = new TestServer(folder);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void theReferenceListsEveryReasonOnceAndNoOther() throws IOException {
        String page = Files.readString(Path.of("../../docs/reference/protocol.md"));
        List<String> reasons = Stream.<Enum<?>>concat(
                        Arrays.stream(Refusal.Reason.values()), Arrays.stream(RequestFault.values()))
                .map(Text::word)
                .toList();
        assertThat(DOCUMENTED
                        .matcher(page.substring(page.indexOf("\n## Reasons\n")))
                        .results()
                        .map(row -> row.group(1)))
                .doesNotHaveDuplicates()
                .containsExactlyInAnyOrderElementsOf(reasons);
    }

    @Test
    void methodsAndToolsOverHttpAlwaysGiveTheReason() {
        assertThat(server.rpc(TOKEN, "cards.create").json().at("/error/details"))
                .isEqualTo(NO_TITLE);
        assertThat(server.tool(TOKEN, "main", "create").json().at("/error/details"))
                .isEqualTo(NO_TITLE);
    }

    @Test
    void mcpGivesTheReasonBesideTheText() {
        JsonNode result = server.post(
                        "/mcp",
                        TOKEN,
                        """
                {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "workboard_create", "arguments": {}}}""",
                        "Content-Type",
                        "application/json",
                        "Accept",
                        "application/json, text/event-stream")
                .ok()
                .get("result");
        assertThat(result.get("isError").asBoolean()).isTrue();
        assertThat(result.at("/_meta/details")).isEqualTo(NO_TITLE);
    }

    @Test
    void aSocketThatDoesNotAskForReasonsGetsOpenClawsShapes() {
        try (Peer writer = server.connect("operator.write");
                Peer reader = server.connect("operator.read")) {
            assertThat(writer.call("workboard.cards.create", Map.of())
                            .get("error")
                            .propertyNames())
                    .containsExactly("code", "message");
            assertThat(reader.call("workboard.cards.create", Map.of())
                            .at("/error/details")
                            .propertyNames())
                    .containsExactly("code", "missingScope", "requiredScopes");
        }
    }

    @Test
    void aSocketThatAsksGetsAReasonEvenIfItsConnectIsRefused() {
        try (Peer peer = Peer.open(server.url(), builder -> {})) {
            assertThat(peer.signIn("wrong", List.of("refusal-reasons")).at("/error/details"))
                    .isEqualTo(json("{\"reason\": \"token_invalid\", \"code\": \"AUTH_TOKEN_MISMATCH\"}"));
        }
    }

    @Test
    void aRequestThatReachesNoRuleHasAReasonToo() {
        assertThat(reasonOf(server.rpc(null, "cards.list"))).isEqualTo("token_missing");
        assertThat(reasonOf(server.rpc(TOKEN, "cards.juggle"))).isEqualTo("unknown_operation");
        assertThat(reasonOf(server.post("/rpc/workboard.cards.list", TOKEN, "{")))
                .isEqualTo("malformed_request");
        assertThat(reasonOf(server.get("/tools/invoke", TOKEN))).isEqualTo("wrong_http_method");
        assertThat(reasonOf(server.get("/nowhere", TOKEN))).isEqualTo("unknown_route");
    }

    private static String reasonOf(Reply reply) {
        return reply.json().at("/error/details/reason").asString();
    }

    private static JsonNode json(String text) {
        return JsonMapper.shared().readTree(text);
    }
}
