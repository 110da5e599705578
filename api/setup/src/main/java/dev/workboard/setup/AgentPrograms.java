package dev.workboard.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.node.config.HostPaths;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Finds coding agents on a {@code PATH}. */
record AgentPrograms(Map<String, String> environment) {
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    /** An agent that Workboard knows by the name of its program, with the lines that configure it. */
    record Known(String program, List<String> settings) {}

    static final List<Known> KNOWN = List.of(
            new Known("claude", List.of("engine: claude")),
            new Known("codex", List.of("engine: codex")),
            new Known("opencode", List.of("engine: acp", "command: [opencode, acp]")));

    static final String NONE_FOUND =
            "None of claude, codex and opencode is on the PATH. Install one, sign in to it, and run workboard init.";

    List<Known> installed() {
        return KNOWN.stream().filter(known -> find(known.program).isPresent()).toList();
    }

    Optional<Path> find(String program) {
        return HostPaths.findProgram(program, environment);
    }

    /** Returns the first line that a program prints for {@code --version}. */
    String version(Path program) throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(program.toString(), "--version").redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().clear();
        builder.environment().putAll(environment);
        Process process = builder.start();
        process.getOutputStream().close();
        if (process.onExit()
                .completeOnTimeout(process, PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join()
                .isAlive()) {
            process.destroyForcibly();
            throw new IOException("it did not answer --version within " + PATIENCE.toSeconds() + " seconds");
        }
        if (process.exitValue() != 0) {
            throw new IOException("--version exited with status " + process.exitValue());
        }
        return new String(process.getInputStream().readNBytes(200), UTF_8)
                .lines()
                .findFirst()
                .orElse("");
    }
}
