package dev.workboard.protocol.mcp;

import dev.workboard.domain.Values;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;

/** The requests that have no answer yet, so that {@code notifications/cancelled} can find them. */
final class OpenRequests {
    private record Name(Object client, JsonNode id) {}

    /** Clients that share a credential cannot be told apart, and may use the same id at once. */
    private final Map<Name, List<CompletableFuture<Boolean>>> open = new ConcurrentHashMap<>();

    /** Returns a future that completes if the client cancels the request. It must be handed to {@link #close}. */
    CompletableFuture<Boolean> open(Object client, JsonNode id) {
        CompletableFuture<Boolean> withdrawn = new CompletableFuture<>();
        open.merge(new Name(client, id), List.of(withdrawn), (others, added) -> Values.plus(others, withdrawn));
        return withdrawn;
    }

    void close(Object client, JsonNode id, CompletableFuture<Boolean> withdrawn) {
        open.computeIfPresent(
                new Name(client, id), (name, all) -> all.size() == 1 ? null : Values.without(all, withdrawn::equals));
    }

    void cancel(Object client, JsonNode id) {
        open.getOrDefault(new Name(client, id), List.of()).forEach(withdrawn -> withdrawn.complete(true));
    }
}
