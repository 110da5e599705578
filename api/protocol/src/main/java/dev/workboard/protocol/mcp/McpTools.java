package dev.workboard.protocol.mcp;

import dev.workboard.domain.Json;
import dev.workboard.domain.Text;
import dev.workboard.node.wire.Failure;
import dev.workboard.protocol.catalog.AnswerSchemas;
import dev.workboard.protocol.catalog.Operations;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson3.JacksonMcpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** The catalog's tools in MCP's terms, for both transports. */
public final class McpTools {
    public static final String SERVER_NAME = "workboard";
    static final McpSchema.ServerCapabilities CAPABILITIES =
            McpSchema.ServerCapabilities.builder().tools(false).build();
    public static final McpJsonMapper JSON = new JacksonMcpJsonMapper(JsonMapper.shared());

    private static final String INSTRUCTIONS = """
            Workboard is a queue of cards that agents share. To take work, call workboard_claim_next. Keep the token that it \
            gives you, call workboard_heartbeat every few minutes, and end with workboard_complete or workboard_block. \
            Writes answer with a short row; workboard_read gives the whole card.""";

    private McpTools() {}

    static List<McpSchema.Tool> all(Operations operations) {
        return operations.tools().stream()
                .map(tool -> McpSchema.Tool.builder(
                                tool.name(),
                                JSON,
                                Json.MAPPER.writeValueAsString(
                                        McpCall.signatureOf(tool).schema()))
                        .description(tool.description())
                        .outputSchema(
                                JSON, AnswerSchemas.outlineOf(tool.answer()).toString())
                        .annotations(McpSchema.ToolAnnotations.builder()
                                .readOnlyHint(tool.readOnly())
                                .destructiveHint(tool.destructive())
                                .openWorldHint(false)
                                .build())
                        .build())
                .toList();
    }

    static McpSchema.CallToolResult answer(String json) {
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
    static McpSchema.CallToolResult refusal(Failure failure) {
        return McpSchema.CallToolResult.builder()
                .addTextContent(Text.cut(failure.message(), AnswerLimit.BYTES / 6))
                .meta(Map.of("details", failure.reasonDetails()))
                .isError(true)
                .build();
    }

    /** A worker's card was claimed for it, and its prompt says what to do. */
    static String instructions(Operations operations) {
        return operations.isTool("workboard_claim_next")
                ? INSTRUCTIONS
                : "These tools report on the Workboard card that you were given.";
    }
}
