package dev.workboard.protocol.mcp;

import static java.util.Objects.requireNonNull;

import dev.workboard.node.Version;
import dev.workboard.node.wire.Wire;
import dev.workboard.protocol.catalog.Operations;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator.ValidationResponse;
import io.modelcontextprotocol.modern.JsonRpc.JSONRPCRequest;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpAsyncResponse;
import io.modelcontextprotocol.modern.server.McpHeaders;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.modern.server.feature.McpAsyncTool;
import io.modelcontextprotocol.modern.server.feature.McpAsyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.ToolsFeature;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import io.modelcontextprotocol.modern.server.transport.HttpServletMcpTransport;
import jakarta.servlet.Servlet;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The SDK's server for MCP 2026-07-28, which has no handshake: each request names its revision. */
final class StatelessServer implements McpAsyncToolRepository {
    static final String REVISION = McpSchema.LATEST_PROTOCOL_VERSION;

    private static final String CALL = "call";

    private final List<McpSchema.Tool> tools;
    private final McpServer server;
    private final Servlet servlet;

    StatelessServer(Operations operations) {
        tools = McpTools.all(operations).stream()
                .map(tool -> McpTools.JSON.convertValue(tool, McpSchema.Tool.class))
                .toList();
        server = McpServer.builder()
                .serverInfo(McpSchema.Implementation.builder(McpTools.SERVER_NAME, Version.NUMBER)
                        .build())
                .instructions(McpTools.instructions(operations))
                .jsonMapper(McpTools.JSON)
                // The catalog checks the arguments, and is more forgiving than their schema.
                .feature(ToolsFeature.ofAsync(
                        this,
                        McpTools.JSON,
                        (schema, arguments) -> ValidationResponse.asValid("{}"),
                        0,
                        McpSchema.CacheScope.PRIVATE))
                .build();
        servlet = HttpServletMcpTransport.builder(server)
                .jsonMapper(McpTools.JSON)
                .endpoint("/mcp")
                .maxRequestSize(Wire.MAX_REQUEST_BYTES)
                .contextExtractor(request -> McpTransportContext.create(Map.of(CALL, request.getAttribute(CALL))))
                .build();
    }

    /** Whether a message names its revision, as those of this one do. */
    static boolean isFor(JsonNode message) {
        return message.path("params").path("_meta").has(McpSchema.MetaKeys.PROTOCOL_VERSION);
    }

    /** Answers over HTTP, where the SDK also checks that the headers agree with the body. */
    void serve(HttpServletRequest request, HttpServletResponse response, McpCall call)
            throws ServletException, IOException {
        request.setAttribute(CALL, call);
        servlet.service(request, response);
    }

    /** Answers a request that came without headers. */
    Mono<JsonNode> answer(JsonNode request, McpCall call) {
        return Mono.defer(() -> server.handle(
                        McpTransportContext.create(
                                Map.of(CALL, call, McpHeaders.TRANSPORT_CONTEXT_KEY, McpHeaders.NOT_MIRRORED)),
                        JsonMapper.shared().treeToValue(request, JSONRPCRequest.class)))
                .map(outcome -> JsonMapper.shared()
                        .valueToTree(
                                outcome instanceof McpTransportResponse.Result result
                                        ? result.response()
                                        : ((McpTransportResponse.Error) outcome).response()));
    }

    @Override
    public Mono<ToolsPage> list(McpRequestContext context, @Nullable String cursor) {
        return Mono.just(ToolsPage.of(tools));
    }

    @Override
    public Mono<McpAsyncTool> find(McpRequestContext context, String name) {
        return Mono.justOrEmpty(
                        tools.stream().filter(tool -> tool.name().equals(name)).findFirst())
                .map(tool -> McpAsyncTool.of(tool, StatelessServer::call));
    }

    private static Mono<McpAsyncResponse<McpSchema.CallToolOutcome>> call(
            McpRequestContext context, McpSchema.CallToolRequest request) {
        McpCall call = (McpCall) requireNonNull(context.transportContext().get(CALL));
        return Mono.fromFuture(call.run(request.name(), request.arguments()))
                .map(result ->
                        McpAsyncResponse.result(McpTools.JSON.convertValue(result, McpSchema.CallToolResult.class)));
    }
}
