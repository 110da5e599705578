package dev.workboard.protocol.mcp;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** How a transport carries out the tool calls of one client. */
public interface ToolCaller {
    /**
     * Completes with the tool's brief answer as JSON text, or fails with what {@code Failure.of} explains.
     *
     * @param withdrawn for a call that waits, completes if the client cancels it; null for any other call
     */
    CompletableFuture<String> call(String tool, JsonNode arguments, @Nullable CompletableFuture<?> withdrawn);
}
