package dev.workboard.protocol.mcp;

import static java.util.Objects.requireNonNull;

import dev.workboard.node.Version;
import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.Wire;
import dev.workboard.protocol.access.Caller;
import dev.workboard.protocol.catalog.Catalog;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerFeatures.AsyncToolSpecification;
import io.modelcontextprotocol.server.transport.HttpServletStatelessServerTransport;
import jakarta.servlet.Servlet;
import java.util.Map;
import reactor.core.publisher.Mono;

/** MCP over Streamable HTTP. It keeps no sessions: each request brings its own credential, and a restart loses nothing. */
public final class HttpMcp {
    /** The request attribute that must hold the {@link Caller}. */
    public static final String CALLER = "caller";

    private HttpMcp() {}

    public static Servlet servlet(Catalog catalog) {
        HttpServletStatelessServerTransport transport = HttpServletStatelessServerTransport.builder()
                .jsonMapper(McpTools.JSON)
                .messageEndpoint("/mcp")
                .maxRequestSize(Wire.MAX_REQUEST_BYTES)
                .contextExtractor(request -> McpTransportContext.create(Map.of(CALLER, request.getAttribute(CALLER))))
                .build();
        McpServer.async(transport)
                .serverInfo(McpTools.SERVER_NAME, Version.NUMBER)
                .instructions(McpTools.INSTRUCTIONS)
                .capabilities(McpTools.CAPABILITIES)
                .jsonMapper(McpTools.JSON)
                .validateToolInputs(false) // the catalog does that, and takes "" and null for "not given"
                .tools(McpTools.all(catalog.operations()).stream()
                        .map(tool -> new AsyncToolSpecification(
                                tool,
                                (context, request) -> Mono.fromFuture(catalog.useTool(
                                                tool.name(),
                                                (Caller) requireNonNull(context.get(CALLER)),
                                                McpTools.arguments(request),
                                                true)
                                        .handle((json, failure) -> failure == null
                                                ? McpTools.answer(json)
                                                : McpTools.refusal(Failure.of(failure))))))
                        .toList())
                .build();
        return transport;
    }
}
