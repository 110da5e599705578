package dev.workboard.protocol.mcp;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Json;
import dev.workboard.domain.access.Scope;
import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.Wire;
import dev.workboard.protocol.catalog.Operations;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson3.JacksonMcpJsonMapper;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/** The catalog's tools in MCP's terms, for both transports. */
public final class McpTools {
    public static final String SERVER_NAME = "workboard";
    static final McpSchema.ServerCapabilities CAPABILITIES =
            McpSchema.ServerCapabilities.builder().tools(false).build();
    public static final McpJsonMapper JSON = new JacksonMcpJsonMapper(JsonMapper.builder()
            .addModule(new SimpleModule().addSerializer(McpError.class, Wire.as(McpTools::withoutTrace)))
            .build());
    static final String INSTRUCTIONS = """
            Workboard is a queue of cards that agents share. To take work, call workboard_claim_next. Keep the token that it \
            gives you, call workboard_heartbeat every few minutes, and end with workboard_complete or workboard_block. \
            Writes answer with a short row; workboard_read gives the whole card.""";

    private McpTools() {}

    /**
     * Turns an SDK exception into a plain JSON-RPC error. The SDK's servlet would otherwise write it out with its stack
     * trace.
     */
    private static Object withoutTrace(McpError error) {
        return JsonRpc.error(
                null, error.getJsonRpcError().code(), error.getJsonRpcError().message());
    }

    static List<McpSchema.Tool> all(Operations operations) {
        return operations.tools().stream()
                .map(tool -> McpSchema.Tool.builder(
                                tool.name(),
                                JSON,
                                Json.MAPPER.writeValueAsString(tool.signature().schema()))
                        .description(tool.description())
                        .annotations(McpSchema.ToolAnnotations.builder()
                                .readOnlyHint(tool.scope() == Scope.READ)
                                .destructiveHint(tool.destructive())
                                .openWorldHint(false)
                                .build())
                        .build())
                .toList();
    }

    static JsonNode arguments(McpSchema.CallToolRequest request) {
        return JsonMapper.shared().valueToTree(requireNonNullElse(request.arguments(), Map.of()));
    }

    public static McpSchema.CallToolResult answer(String json) {
        return McpSchema.CallToolResult.builder()
                .addTextContent(json)
                .structuredContent(JSON, json)
                .isError(false)
                .build();
    }

    /**
     * A refusal is a tool error, which the model gets to read, and not an error of the protocol. Its reason goes into
     * {@code _meta}, because some clients show the model structured content in place of the text.
     */
    public static McpSchema.CallToolResult refusal(String message, Map<String, Object> details) {
        return McpSchema.CallToolResult.builder()
                .addTextContent(message)
                .meta(Map.of("details", details))
                .isError(true)
                .build();
    }

    public static McpSchema.CallToolResult refusal(Failure failure) {
        return refusal(failure.message(), failure.reasonDetails());
    }
}
