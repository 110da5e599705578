package dev.workboard.client;

import dev.workboard.domain.Text;
import dev.workboard.node.config.DataFolder;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Finds the backend for a command.
 *
 * @param dataFolder is opened only if it is needed
 * @param progress is told how far the views have caught up, when the folder itself is used
 */
public record Connector(Supplier<DataFolder> dataFolder, Map<String, String> environment, Consumer<String> progress) {
    public static final Duration FOLDER_WAIT = Duration.ofSeconds(60);

    public DataFolder folder() {
        return dataFolder.get();
    }

    /** Returns the server that the user has named in {@code WORKBOARD_URL} or has signed in to, in place of the data folder's. */
    public Optional<String> serverUrl() {
        return Optional.ofNullable(Text.trimToNull(environment.getOrDefault("WORKBOARD_URL", "")))

                // An agent that was given a token must never act with the session of the person whose machine it runs
                // on.
                .or(() -> DataFolder.tokenIn(environment).isPresent()
                        ? Optional.empty()
                        : Login.keptIn(folder()).map(Login::url));
    }

    public Backend connect() {
        return connect(RemoteBackend.CallOptions.DEFAULT);
    }

    /**
     * Chooses the server at {@code WORKBOARD_URL} if that is set, then the one that the user has signed in to, then the server that runs on the data folder, and
     * otherwise the folder itself. It waits while a starting server or another command holds the folder's lock.
     */
    public Backend connect(RemoteBackend.CallOptions options) {
        Optional<String> given = DataFolder.tokenIn(environment);
        Optional<String> url = serverUrl();
        if (url.isPresent()) {
            return new RemoteBackend(
                    url.get(),
                    given.or(() -> Login.keptIn(folder())
                                    .filter(login -> login.isAt(url.get()))
                                    .map(Login::token))
                            .orElseThrow(() -> new CommandFailure(
                                    "WORKBOARD_URL is set, so set WORKBOARD_TOKEN too, or run 'workboard login'.",
                                    null)),
                    options);
        }
        DataFolder folder = dataFolder.get();
        long deadline = System.nanoTime() + FOLDER_WAIT.toNanos();
        while (System.nanoTime() < deadline) {
            Optional<DataFolder.Lock> owned = folder.tryOwn();
            if (owned.isPresent()) {
                return LocalBackend.open(folder, owned.get(), environment, progress);
            }
            Optional<String> address = folder.address();
            if (address.isPresent()) {
                return new RemoteBackend(
                        address.get(),
                        folder.token(environment)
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
