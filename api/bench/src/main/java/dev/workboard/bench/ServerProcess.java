package dev.workboard.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.client.Backend;
import dev.workboard.client.RemoteBackend;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.SetupException;
import dev.workboard.protocol.access.Secret;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs a server as a process of its own, with this process's Java options and a heap of 512 MB. */
final class ServerProcess implements AutoCloseable {
    private static final String TOKEN = Secret.random(24);

    private final Process process;
    private final String url;

    /** Starts the server, and returns when it is ready. */
    ServerProcess(DataFolder folder) {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-Xmx512m"));
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of(
                "-cp",
                System.getProperty("java.class.path"),
                "dev.workboard.cli.Main",
                "serve",
                "--port",
                "0",
                "--data",
                folder.path().toString()));
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().keySet().removeIf(name -> name.startsWith("WORKBOARD_"));
        builder.environment().put(DataFolder.DATABASE_URL, requireNonNullElse(folder.databaseUrl(), ""));
        builder.environment().put("WORKBOARD_TOKEN", TOKEN);
        try {
            process = builder.start();
            String ready = process.inputReader(UTF_8).readLine();
            if (ready == null) {
                throw new IOException("it ended at once");
            }
            url = ready.substring(ready.lastIndexOf(' ') + 1);
        } catch (IOException e) {
            throw new SetupException("A server could not be started: " + e.getMessage(), e);
        }
    }

    Backend backend() {
        return new RemoteBackend(url, TOKEN, RemoteBackend.CallOptions.DEFAULT);
    }

    String url() {
        return url;
    }

    BenchClient connect() {
        return new BenchClient(url, TOKEN);
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
