package dev.workboard.cli;

import dev.workboard.node.config.DataFolder;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Where the CLI's calls go. */
interface Backend extends AutoCloseable {
    Duration PATIENCE = Duration.ofSeconds(60);

    /** Returns the method's payload, or throws a {@link Problem} with the refusal. */
    JsonNode call(String method, JsonNode params);

    /**
     * The same for a tool, whose writes answer briefly.
     *
     * @param agentId null for an agent key's own, or else {@code main}
     */
    JsonNode useTool(String tool, @Nullable String agentId, JsonNode args);

    /** Whether the credential is an agent key, for which each method is carried out by its tool. */
    default boolean toolsOnly() {
        return false;
    }

    @Override
    void close();

    /**
     * The server at {@code WORKBOARD_URL}; else the folder's server; else the folder itself. A server that is starting,
     * or another CLI call, is waited for.
     */
    static Backend of(Supplier<DataFolder> dataFolder, Terminal terminal, RemoteBackend.Terms terms) {
        Optional<String> given = DataFolder.tokenIn(terminal.environment());
        Optional<String> url = terminal.serverUrl();
        if (url.isPresent()) {
            return new RemoteBackend(
                    url.get(),
                    given.orElseThrow(() -> new Problem("WORKBOARD_URL is set, so set WORKBOARD_TOKEN too.", null)),
                    terms);
        }
        DataFolder folder = dataFolder.get();
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (System.nanoTime() < deadline) {
            Optional<DataFolder.Lock> owned = folder.tryOwn();
            if (owned.isPresent()) {
                return LocalBackend.open(folder, owned.get(), terminal);
            }
            Optional<String> address = folder.address();
            if (address.isPresent()) {
                return new RemoteBackend(
                        address.get(),
                        folder.token(terminal.environment())
                                .orElseThrow(() -> new Problem(
                                        "The server at " + address.get()
                                                + " was started with WORKBOARD_TOKEN. Set it here too.",
                                        null)),
                        terms);
            }
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
        }
        throw new Problem(
                "Another process has had " + folder.path() + " open for " + PATIENCE.toSeconds()
                        + " seconds. Try again when it is done.",
                null);
    }
}
