package dev.workboard.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.workboard.domain.Values;
import dev.workboard.protocol.AllOperations;
import dev.workboard.protocol.mcp.McpTools;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The official SDK's client against both transports. */
class McpIT {
    @TempDir
    Path data;

    @Test
    void overHttpWithAnAgentKey() throws Exception {
        String key = Shell.on(data)
                .run("keys", "create", "laptop", "--agent", "alpha")
                .ok()
                .strip();
        try (Program server = Program.serve(data)) {
            takeACardFromClaimToDone(HttpClientStreamableHttpTransport.builder(server.url())
                    .endpoint("/mcp")
                    .requestBuilder(HttpRequest.newBuilder().header("Authorization", "Bearer " + key))
                    .build());
            HttpRequest anonymous = HttpRequest.newBuilder(URI.create(server.url() + "/mcp"))
                    .POST(HttpRequest.BodyPublishers.ofString("{}"))
                    .build();
            assertThat(Program.HTTP
                            .send(anonymous, HttpResponse.BodyHandlers.discarding())
                            .statusCode())
                    .isEqualTo(401);
        }
    }

    @ParameterizedTest(name = "with a server: {0}")
    @ValueSource(booleans = {false, true})
    void overStdio(boolean served) throws Exception {
        List<String> command = Program.command("mcp", "--agent", "alpha", "--data", data.toString());
        try (Program server = served ? Program.serve(data) : null) {
            takeACardFromClaimToDone(new StdioClientTransport(
                    ServerParameters.builder(command.get(0))
                            .args(command.subList(1, command.size()))
                            .build(),
                    McpTools.JSON));
        }
    }

    @Test
    void aMalformedMessageGetsAJsonRpcErrorAndTheSessionGoesOn() throws Exception {
        String call = "{\"jsonrpc\":\"2.0\",\"id\":7,\"method\":\"tools/call\"";
        List<String> malformed = List.of(
                "{x",
                "null",
                "[]",
                call + "}",
                call + ",\"params\":{\"name\":\"workboard_list\",\"arguments\":[1]}}",
                call + ",\"params\":" + "[".repeat(80) + "]".repeat(80) + "}",
                call + ",\"params\":\"" + "x".repeat(3_000_000) + "\"}",
                "{\"jsonrpc\":\"2.0\",\"id\":7,\"method\":\"initialize\"}");
        String initialize = """
        {"jsonrpc":"2.0","id":8,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}""";
        List<String> answers = new ArrayList<>();
        try (Program server = Program.serve(data);
                Program stdio = new Program(data, "mcp")) {
            for (String message : Values.plus(malformed, initialize)) {
                answers.add(Program.HTTP
                        .send(
                                HttpRequest.newBuilder(URI.create(server.url() + "/mcp"))
                                        .header(
                                                "Authorization",
                                                "Bearer "
                                                        + Files.readString(data.resolve("token"))
                                                                .strip())
                                        .POST(HttpRequest.BodyPublishers.ofString(message))
                                        .build(),
                                HttpResponse.BodyHandlers.ofString())
                        .body());
                stdio.process.getOutputStream().write((message + "\r\n\n").getBytes(UTF_8));
            }
            stdio.process.getOutputStream().close();
            assertThat(stdio.exit()).isZero();
            assertThat(stdio.output().lines())
                    .hasSameSizeAs(answers)
                    .containsAll(answers.subList(0, malformed.size()))
                    .last()
                    .asString()
                    .contains("serverInfo");
        }
        assertThat(answers.subList(0, malformed.size()))
                .allMatch(answer -> answer.matches(
                        "\\{\"jsonrpc\":\"2.0\",\"id\":(7|null),\"error\":\\{\"code\":-32\\d+,\"message\":\".*\"}}"));
        assertThat(answers.get(malformed.size())).contains("\"result\"");
    }

    @Test
    void aWaitThatIsCancelledOverStdioClaimsNothing() throws Exception {
        String requests = """
{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"workboard_claim_next","arguments":{"waitSeconds":50},\
"_meta":{"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}}}}
""";
        String cancel = """
{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}
""";
        try (Program server = Program.serve(data);
                Program stdio = new Program(data, "mcp")) {
            HttpRequest metrics = HttpRequest.newBuilder(URI.create(server.url() + "/metrics"))
                    .header(
                            "Authorization",
                            "Bearer " + Files.readString(data.resolve("token")).strip())
                    .build();
            stdio.process.getOutputStream().write(requests.getBytes(UTF_8));
            stdio.process.getOutputStream().flush();
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> Program.HTTP
                            .send(metrics, HttpResponse.BodyHandlers.ofString())
                            .body()
                            .lines()
                            .anyMatch(line -> line.matches("workboard_commands_seconds_count.*ClaimNext.* [1-9].*")));
            stdio.process.getOutputStream().write(cancel.getBytes(UTF_8));
            stdio.process.getOutputStream().close();
            assertThat(stdio.exit()).isZero();
            assertThat(stdio.output()).isEmpty();
            Shell.on(data).create("Work", "--status", "ready");
            assertThat(Shell.on(data).run("claim-next", "--agent", "later").ok())
                    .contains("token:");
        }
    }

    private void takeACardFromClaimToDone(McpClientTransport transport) {
        Shell shell = Shell.on(data);
        String id = shell.create("Räkna 🚀", "--status", "ready", "--notes", "Count them.");
        try (McpSyncClient client = McpClient.sync(transport)
                .initializationTimeout(Duration.ofMinutes(2))
                .build()) {
            client.initialize();
            Map<String, McpSchema.Tool> tools =
                    client.listTools().tools().stream().collect(Collectors.toMap(McpSchema.Tool::name, tool -> tool));
            assertThat(tools).hasSameSizeAs(AllOperations.DECLARED.tools());
            assertThat(tools.get("workboard_search").annotations().readOnlyHint())
                    .isTrue();
            assertThat(tools.get("workboard_list").annotations().readOnlyHint()).isFalse();
            assertThat(List.of("workboard_specify", "workboard_reassign"))
                    .allMatch(name -> tools.get(name).annotations().destructiveHint());
            assertThat(tools.get("workboard_board_delete").annotations().destructiveHint())
                    .isTrue();
            assertThat(tools.get("workboard_comment").inputSchema()).containsEntry("required", List.of("id", "body"));

            JsonNode claimed = use(client, "claim_next", Map.of("boardId", ""));
            assertThat(claimed.at("/card/title").asString()).isEqualTo("Räkna 🚀");
            assertThat(claimed.at("/card/claim/ownerId").asString()).isEqualTo("alpha");
            assertThat(claimed.get("card").has("events")).as("a short row").isFalse();
            assertThat(claimed.get("workerContext").asString()).contains("Count them.");
            String card = claimed.at("/card/id").asString();

            McpSchema.CallToolResult refused = client.callTool(McpSchema.CallToolRequest.builder("workboard_heartbeat")
                    .arguments(Map.of("id", card, "token", "stale"))
                    .build());
            assertThat(refused.isError()).isTrue();
            assertThat(((McpSchema.TextContent) refused.content().get(0)).text())
                    .contains("stop working");
            assertThat(refused.meta()).containsEntry("details", Map.of("reason", "wrong_token"));

            String proof = use(client, "proof", Map.of("id", card, "command", "make test"))
                    .get("proofId")
                    .asString();
            use(
                    client,
                    "complete",
                    Map.of(
                            "id",
                            card,
                            "token",
                            claimed.get("token").asString(),
                            "proofId",
                            proof,
                            "proof",
                            Map.of("status", "passed", "url", "")));
            assertThat(use(client, "read", Map.of("id", card))
                            .at("/card/metadata/proof/0/status")
                            .asString())
                    .isEqualTo("passed");
        }
        assertThat(shell.run("show", id).ok()).startsWith(id + "  done");
    }

    private static JsonNode use(McpSyncClient client, String tool, Map<String, Object> arguments) {
        McpSchema.CallToolResult result = client.callTool(McpSchema.CallToolRequest.builder("workboard_" + tool)
                .arguments(arguments)
                .build());
        assertThat(result.isError()).as("%s", result.content()).isFalse();
        return JsonMapper.shared().valueToTree(result.structuredContent());
    }
}
