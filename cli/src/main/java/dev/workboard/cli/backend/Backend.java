package dev.workboard.cli.backend;

import dev.workboard.cli.terminal.CommandFailure;
import dev.workboard.cli.terminal.Terminal;
import dev.workboard.node.config.DataFolder;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Carries out a command's calls, either through a server or on the data folder itself. */
public interface Backend extends AutoCloseable {
    Duration FOLDER_WAIT = Duration.ofSeconds(60);

    /** Returns the method's payload, or throws a {@link CommandFailure} with the refusal. */
    JsonNode call(String method, JsonNode params);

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

    /**
     * Chooses the server at {@code WORKBOARD_URL} if that is set, then the server that runs on the data folder, and
     * otherwise the folder itself. It waits while a starting server or another command holds the folder's lock.
     */
    static Backend of(Supplier<DataFolder> dataFolder, Terminal terminal, RemoteBackend.CallOptions options) {
        Optional<String> given = DataFolder.tokenIn(terminal.environment());
        Optional<String> url = terminal.serverUrl();
        if (url.isPresent()) {
            return new RemoteBackend(
                    url.get(),
                    given.orElseThrow(
                            () -> new CommandFailure("WORKBOARD_URL is set, so set WORKBOARD_TOKEN too.", null)),
                    options);
        }
        DataFolder folder = dataFolder.get();
        long deadline = System.nanoTime() + FOLDER_WAIT.toNanos();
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
                                .orElseThrow(() -> new CommandFailure(
                                        "The server at " + address.get()
                                                + " was started with WORKBOARD_TOKEN. Set it here too.",
                                        null)),
                        options);
            }
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
        }
        throw new CommandFailure(
                "Another process has had " + folder.path() + " open for " + FOLDER_WAIT.toSeconds()
                        + " seconds. Try again when it is done.",
                null);
    }
}
