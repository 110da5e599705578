package dev.workboard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the published Claude Code, Codex and OpenCode. They run only inside {@code src/test/agents/agents}, which gives them a network
 * of their own, an empty environment and a stand-in model; so the server and the checks run in there too.
 */
@Tag("slow")
class RealAgentsIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"claude", "codex", "opencode"})
    void anAgentEditsAsksWaitsIsStoppedIsCountedLandsAndReviews(String agent) throws Exception {
        Assumptions.assumeTrue(
                new ProcessBuilder("sh", "-c", "unshare --net true").start().waitFor() == 0,
                "A network of their own needs Linux and root.");
        Path log = folder.resolve("log");
        Process inside = new ProcessBuilder(
                        "src/test/agents/agents",
                        "inside",
                        folder.toString(),
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        RealAgentScenario.class.getName(),
                        agent,
                        folder.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(inside.waitFor(10, TimeUnit.MINUTES))
                    .as(Files.readString(log))
                    .isTrue();
            assertThat(inside.exitValue()).as(Files.readString(log)).isZero();
            Files.readAllLines(log).stream()
                    .filter(line -> line.contains(" after "))
                    .forEach(System.out::println);
        } finally {
            inside.descendants().forEach(ProcessHandle::destroy);
        }
    }
}
