package dev.workboard.protocol.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.node.wire.Wire;
import dev.workboard.protocol.catalog.Operations;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** MCP over standard input and output. */
@SuppressWarnings("FutureReturnValueIgnored") // each chain ends in a line of output
public final class StdioMcp {
    /**
     * A client leaves by closing the input, and must get no card after that. But a script that pipes in one request closes it
     * too, so a wait goes on long enough to claim a card that is ready.
     */
    private static final int LAST_WAIT_SECONDS = 2;

    private StdioMcp() {}

    /** Returns when the client has closed its end, and has been answered. */
    public static void serve(InputStream in, OutputStream out, Operations operations, ToolCaller tools)
            throws IOException {
        McpEndpoint endpoint = McpEndpoint.overStdio(operations);
        PrintStream client = new PrintStream(out, true, UTF_8);
        CompletableFuture<Boolean> gone = new CompletableFuture<>();
        ToolCaller whileThere = (tool, arguments, withdrawn) ->
                tools.call(tool, arguments, withdrawn == null ? null : CompletableFuture.anyOf(withdrawn, gone));
        Phaser unanswered = new Phaser(1);
        InputStream lines = new BufferedInputStream(in);
        for (byte[] line = readLine(lines); line != null; line = readLine(lines)) {
            if (new String(line, UTF_8).isBlank()) {
                continue;
            }
            Optional<byte[]> fault = JsonRpc.fault(line, operations);
            if (fault.isPresent()) {
                client.print(new String(fault.get(), UTF_8) + "\n");
            } else {
                unanswered.register();
                endpoint.answer(Wire.read(line), client, whileThere)
                        .thenAccept(answer -> answer.ifPresent(json -> client.print(json + "\n")))
                        .whenComplete((sent, failure) -> unanswered.arriveAndDeregister());
            }
        }
        gone.completeOnTimeout(true, LAST_WAIT_SECONDS, TimeUnit.SECONDS);
        unanswered.arriveAndAwaitAdvance();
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
}
