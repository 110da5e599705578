package dev.workboard.protocol.mcp;

import static java.util.Objects.requireNonNull;

import dev.workboard.node.Version;
import dev.workboard.protocol.catalog.Operations;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerFeatures.AsyncToolSpecification;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import java.util.List;
import java.util.Map;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The SDK's server for the revisions of MCP that begin with {@code initialize}. It keeps no sessions. */
final class HandshakeServer implements McpStatelessServerTransport {
    private static final String CALL = "call";

    private final List<String> revisions;

    @SuppressWarnings("NullAway.Init") // the SDK sets it while the constructor runs
    private McpStatelessServerHandler handler;

    HandshakeServer(Operations operations, List<String> revisions) {
        this.revisions = revisions;
        McpServer.async(this)
                .serverInfo(McpTools.SERVER_NAME, Version.NUMBER)
                .instructions(McpTools.instructions(operations))
                .capabilities(McpTools.CAPABILITIES)
                .jsonMapper(McpTools.JSON)
                .validateToolInputs(false) // the catalog does that, and is more forgiving
                .tools(McpTools.all(operations).stream()
                        .map(tool -> new AsyncToolSpecification(
                                tool,
                                (context, request) -> Mono.fromFuture(((McpCall) requireNonNull(context.get(CALL)))
                                        .run(tool.name(), request.arguments()))))
                        .toList())
                .build();
    }

    Mono<JsonNode> answer(JsonNode request, McpCall call) {
        return Mono.defer(() -> handler.handleRequest(
                        McpTransportContext.create(Map.of(CALL, call)),
                        JsonMapper.shared().treeToValue(request, McpSchema.JSONRPCRequest.class)))
                .<JsonNode>map(JsonMapper.shared()::valueToTree)
                .onErrorResume(
                        McpError.class,
                        refusal -> Mono.just(JsonRpc.error(
                                request.get("id"),
                                refusal.getJsonRpcError().code(),
                                refusal.getJsonRpcError().message())));
    }

    @Override
    public void setMcpHandler(McpStatelessServerHandler sdk) {
        handler = sdk;
    }

    @Override
    public List<String> protocolVersions() {
        return revisions;
    }

    @Override
    public Mono<Void> closeGracefully() {
        return Mono.empty();
    }
}
