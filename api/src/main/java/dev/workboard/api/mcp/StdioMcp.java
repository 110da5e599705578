package dev.workboard.api.mcp;

import dev.workboard.api.Version;
import dev.workboard.api.wire.Wire;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.server.McpSyncServer;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import tools.jackson.databind.JsonNode;

/** MCP over standard input and output. */
public final class StdioMcp {
    /** Carries out one call. */
    public interface Tools {
        McpSchema.CallToolResult call(String tool, JsonNode arguments);
    }

    /** Long enough for a request to reach its handler, and for an answer to be written. */
    private static final Duration HAND_OVER = Duration.ofMillis(300);

    private final AtomicInteger underWay = new AtomicInteger();
    private volatile long lastActivity;

    private StdioMcp() {}

    /** Returns when the client has closed its end, and has been answered. */
    public static void serve(InputStream in, OutputStream out, Tools tools) {
        new StdioMcp().run(in, out, tools);
    }

    private McpSchema.CallToolResult call(Tools tools, McpSchema.CallToolRequest request) {
        underWay.incrementAndGet();
        try {
            return tools.call(request.name(), McpTools.arguments(request));
        } finally {
            lastActivity = System.nanoTime();
            underWay.decrementAndGet();
        }
    }

    /** The SDK drops unanswered requests when its input ends, so the end is kept from it until there are none. */
    private void awaitAnswers() {
        lastActivity = System.nanoTime();
        while (underWay.get() > 0 || System.nanoTime() - lastActivity < HAND_OVER.toNanos()) {
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
        }
    }

    private void run(InputStream in, OutputStream out, Tools tools) {
        CompletableFuture<Void> ended = new CompletableFuture<>();
        InputStream watched = new FilterInputStream(in) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                int read = super.read(buffer, offset, length);
                if (read < 0) {
                    awaitAnswers();
                    ended.complete(null);
                }
                return read;
            }
        };
        McpSyncServer server = McpServer.sync(
                        new StdioServerTransportProvider(McpTools.JSON, watched, out, Wire.MAX_REQUEST_BYTES))
                .serverInfo(McpTools.SERVER_NAME, Version.NUMBER)
                .instructions(McpTools.INSTRUCTIONS)
                .capabilities(McpTools.CAPABILITIES)
                .jsonMapper(McpTools.JSON)
                .validateToolInputs(false)
                .tools(McpTools.all().stream()
                        .map(tool -> new SyncToolSpecification(tool, (exchange, request) -> call(tools, request)))
                        .toList())
                .build();
        ended.join();
        server.closeGracefully();
    }
}
