package dev.workboard.workers.isolation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.concurrent.Scheduler;
import dev.workboard.domain.card.Hosts;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.SettingsReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs scripts in real sandboxes, over a made-up home folder. */
abstract class SandboxFixture {
    @TempDir
    Path folder;

    final Map<String, String> environment = new HashMap<>();
    final List<Path> readable = new ArrayList<>();
    Path home;
    Path accountHome;
    DataFolder data;

    /** What the last script's sandbox saw. */
    Hosts contacted;

    String exceeded;

    @BeforeEach
    void makeHome() throws IOException {
        home = Files.createDirectory(folder.resolve("home"));
        accountHome = home;
        data = new DataFolder(Files.createDirectory(home.resolve(".workboard")));
        environment.putAll(Map.of("HOME", home.toString(), "PATH", "/usr/bin:/bin"));
        Assumptions.assumeTrue(bubblewrap().whyNot().isEmpty(), "Bubblewrap does not work here.");
    }

    Bubblewrap bubblewrap() {
        return new Bubblewrap(
                data,
                () -> SettingsReader.read(data, Map.of()),
                new HostEnvironment(environment, accountHome),
                new Scheduler());
    }

    void settings(String isolation) throws IOException {
        Files.writeString(data.settings(), "isolation: " + isolation);
    }

    String run(String script) throws IOException {
        return run(null, null, null, script);
    }

    String run(String cache, String script) throws IOException {
        return run(null, cache, null, script);
    }

    String runAs(String agent, String script) throws IOException {
        return run(
                new Sandbox.Worker("http://127.0.0.1:9", agent, null, folder.resolve("sessions")), null, null, script);
    }

    String run(Sandbox.Worker worker, String cache, CacheCopy copy, String script) throws IOException {
        List<String> command = List.of("/bin/sh", "-c", script);
        Path workspace = Files.createDirectories(folder.resolve("workspace"));
        Path output = folder.resolve("output");
        try (OpenSandbox sandbox = bubblewrap().open(new Sandbox(workspace, readable, command, worker, cache, copy))) {
            assertThat(sandbox.prefix()).noneMatch(word -> word.contains("swordfish"));
            ProcessBuilder builder = new ProcessBuilder(Stream.concat(sandbox.prefix().stream(), command.stream())
                            .toList())
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile());
            builder.environment().clear();
            builder.environment().putAll(environment);
            Process process = builder.start();
            sandbox.watch(process);
            process.onExit().orTimeout(1, TimeUnit.MINUTES).join();
            contacted = sandbox.contacted();
            exceeded = sandbox.exceeded().getNow("");
        }
        return new String(Files.readAllBytes(output), UTF_8);
    }

    Path write(String path, String text) throws IOException {
        Files.createDirectories(home.resolve(path).getParent());
        return Files.writeString(home.resolve(path), text);
    }
}
