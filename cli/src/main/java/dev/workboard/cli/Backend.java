package dev.workboard.cli;

import dev.workboard.api.config.DataFolder;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import tools.jackson.databind.JsonNode;

/** Where the CLI's calls go. */
interface Backend extends AutoCloseable {
    Duration PATIENCE = Duration.ofSeconds(60);

    /** Returns the method's payload, or throws a {@link Problem} with the refusal. */
    JsonNode call(String method, JsonNode params);

    @Override
    void close();

    /** The folder's server if it has one, and else the folder itself. One that is starting, or another CLI call, is waited for. */
    static Backend of(DataFolder folder, Terminal terminal, RemoteBackend.Terms terms) {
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
