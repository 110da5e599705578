package dev.workboard.client.temporary;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.client.CommandFailure;
import dev.workboard.client.PlainText;
import dev.workboard.node.config.DataFolder;
import dev.workboard.server.Server;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/**
 * Starts a server that runs for as long as any command follows a card. It is a process of its own and apart from the
 * terminal, so that the command which started it can end, or get Ctrl-C, while others still need it.
 */
public final class TemporaryServer {
    private static final List<String> NEW_SESSION = List.of("setsid", "--wait");

    /** This serves where there is no {@code setsid}, as on macOS. Job control puts the server out of the reach of Ctrl-C. */
    private static final List<String> NEW_PROCESS_GROUP = List.of("bash", "-c", "set -m; \"$@\" & wait $!", "bash");

    private final DataFolder folder;
    private final Map<String, String> environment;
    private final Path output;

    TemporaryServer(DataFolder folder, Map<String, String> environment) {
        this.folder = folder;
        this.environment = environment;
        output = folder.path().resolve("server.log");
    }

    /** Is called in the temporary server's own process, and returns when no command follows a card any more. */
    public static void serveWhileFollowed(DataFolder folder, Supplier<Server> start) {
        try (FollowerLock followers = new FollowerLock(folder)) {
            if (followers.beginServing()) {
                Server server = start.get();
                followers.awaitNoFollowers();
                server.close();
            }
        }
    }

    /** Returns when the data folder has a server, or the new process has ended without becoming one. */
    void start() {
        try {
            Process process = launch();
            while (process.isAlive() && folder.address().isEmpty()) {
                LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
            }
        } catch (IOException e) {
            throw new CommandFailure("Cannot start a server: " + e.getMessage() + ". Run workboard serve.", e);
        }
    }

    /** Says in the server's own words why it has not started. */
    CommandFailure failure() {
        try {
            String complaint = new String(Files.readAllBytes(output), UTF_8)
                    .lines()
                    .filter(line -> line.startsWith("workboard: "))
                    .map(line -> line.substring("workboard: ".length()))
                    .findFirst()
                    .orElse("Its output is in " + output + ".");
            return new CommandFailure("The server did not start. " + PlainText.oneLine(complaint), null);
        } catch (IOException e) {
            return new CommandFailure("The server did not start, and " + output + " cannot be read.", e);
        }
    }

    private Process launch() throws IOException {
        try {
            return launch(NEW_SESSION);
        } catch (IOException noSetsid) {
            return launch(NEW_PROCESS_GROUP);
        }
    }

    private Process launch(List<String> detaching) throws IOException {
        List<String> command = new ArrayList<>(detaching);
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), "dev.workboard.cli.Main"));
        command.addAll(List.of(
                "serve", "--temporary", "--port", "0", "--data", folder.path().toString()));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectInput(new File("/dev/null"))
                .redirectOutput(output.toFile())
                .redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(environment);
        return builder.start();
    }
}
