package dev.workboard.client;

import dev.workboard.protocol.AllOperations;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Carries out a command's calls, either through a server or on the data folder itself. */
public interface Backend extends AutoCloseable {

    /** Returns the method's payload, or throws a {@link CommandFailure} with the refusal. */
    JsonNode call(String method, JsonNode params);

    /** Returns the answer both as it came and as its record. */
    default <T> Reply<T> call(Rpc<T> rpc, JsonNode params) {
        return new Reply<>(rpc, call(rpc.method(), params));
    }

    default <T> T read(Rpc<T> rpc, JsonNode params) {
        return call(rpc, params).value();
    }

    default CardFinder cards() {
        return new CardFinder(this);
    }

    /**
     * Calls a tool, and returns or throws as {@link #call} does. A tool that writes answers with a short row of the card.
     *
     * @param agentId the agent that calls; null means an agent key's own agent, or {@code main} for any other credential
     */
    JsonNode useTool(String tool, @Nullable String agentId, JsonNode args);

    /** Returns whether the credential is an agent key, for which each method is carried out by its tool. */
    default boolean toolsOnly() {
        return false;
    }

    @Override
    void close();

    /** An agent key may call only tools. This finds the tool that does what a method does. */
    static String toolFor(String method) {
        return AllOperations.DECLARED.isTool(method)
                ? method
                : AllOperations.DECLARED
                        .toolFor(method)
                        .orElseThrow(() -> new CommandFailure(
                                "An agent key can call only tools, and no tool does what " + method + " does.", null));
    }
}
