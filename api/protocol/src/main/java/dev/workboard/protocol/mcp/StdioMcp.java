package dev.workboard.protocol.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.node.Version;
import dev.workboard.node.wire.Wire;
import dev.workboard.protocol.catalog.Operations;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.server.McpSyncServer;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** MCP over standard input and output. */
public final class StdioMcp {
    /** Carries out one call. */
    public interface Tools {
        McpSchema.CallToolResult call(String tool, JsonNode arguments);
    }

    /** Long enough for a request to reach its handler, and for an answer to be written. */
    private static final Duration HAND_OVER = Duration.ofMillis(500);

    private final Operations operations;
    private final Tools tools;
    private final AtomicInteger underWay = new AtomicInteger();
    private volatile long lastActivity;

    private StdioMcp(Operations operations, Tools tools) {
        this.operations = operations;
        this.tools = tools;
    }

    /** Returns when the client has closed its end, and has been answered. */
    public static void serve(InputStream in, OutputStream out, Operations operations, Tools tools) throws IOException {
        new StdioMcp(operations, tools).run(new BufferedInputStream(in), out);
    }

    private void run(InputStream in, OutputStream out) throws IOException {
        Pipe admitted = Pipe.open();
        McpSyncServer server = McpServer.sync(new StdioServerTransportProvider(
                        McpTools.JSON, Channels.newInputStream(admitted.source()), wholeLines(out)))
                .serverInfo(McpTools.SERVER_NAME, Version.NUMBER)
                .instructions(McpTools.INSTRUCTIONS)
                .capabilities(McpTools.CAPABILITIES)
                .jsonMapper(McpTools.JSON)
                .validateToolInputs(false)
                .tools(McpTools.all(operations).stream()
                        .map(tool -> new SyncToolSpecification(tool, (exchange, request) -> call(request)))
                        .toList())
                .build();
        try (OutputStream toSdk = Channels.newOutputStream(admitted.sink())) {
            OutputStream toClient = wholeLines(out);
            for (byte[] line = readLine(in); line != null; line = readLine(in)) {
                if (!new String(line, UTF_8).isBlank()) {
                    Optional<byte[]> fault = JsonRpc.fault(line, operations);
                    OutputStream next = fault.isPresent() ? toClient : toSdk;
                    next.write(fault.orElse(line));
                    next.write('\n');
                    next.flush();
                }
            }
            awaitAnswers();
        }
        server.closeGracefully();
    }

    /**
     * Reads a line, or returns null at the end of the input. It keeps one byte more than a request may have, which is
     * enough to refuse it.
     */
    private static byte @Nullable [] readLine(InputStream in) throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        int next = in.read();
        for (; next >= 0 && next != '\n'; next = in.read()) {
            if (next != '\r' && line.size() <= Wire.MAX_REQUEST_BYTES) {
                line.write(next);
            }
        }
        return next < 0 && line.size() == 0 ? null : line.toByteArray();
    }

    /**
     * Returns a stream that holds its bytes back until it is flushed, so that the SDK's lines and this class's cannot
     * mix.
     */
    private OutputStream wholeLines(OutputStream out) {
        return new ByteArrayOutputStream() {
            @Override
            public void flush() throws IOException {
                synchronized (StdioMcp.this) {
                    writeTo(out);
                    out.flush();
                    reset();
                    lastActivity = System.nanoTime();
                }
            }
        };
    }

    private McpSchema.CallToolResult call(McpSchema.CallToolRequest request) {
        underWay.incrementAndGet();
        try {
            return tools.call(request.name(), McpTools.arguments(request));
        } finally {
            lastActivity = System.nanoTime();
            underWay.decrementAndGet();
        }
    }

    /**
     * Waits until every request has been answered. The SDK drops unanswered requests when its input ends, so that is
     * closed only afterwards.
     */
    private void awaitAnswers() {
        lastActivity = System.nanoTime();
        while (underWay.get() > 0 || System.nanoTime() - lastActivity < HAND_OVER.toNanos()) {
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
        }
    }
}
