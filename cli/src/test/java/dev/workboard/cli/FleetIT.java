package dev.workboard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class FleetIT {
    @TempDir
    Path folder;

    @Test
    void twoRunnersLandAPlanThroughARestartAKillAndTwoMinutesOfSilence() throws Exception {
        Assumptions.assumeTrue(
                new ProcessBuilder("sh", "-c", "unshare --net --mount ip link add one type veth peer name two")
                                .start()
                                .waitFor()
                        == 0,
                "Networks of their own need Linux and root.");
        Path log = folder.resolve("log");
        Process inside = new ProcessBuilder(
                        "unshare",
                        "--net",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        FleetScenario.class.getName(),
                        folder.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            assertThat(inside.waitFor(8, TimeUnit.MINUTES))
                    .as(Files.readString(log))
                    .isTrue();
            assertThat(inside.exitValue()).as(Files.readString(log)).isZero();
        } finally {
            inside.descendants().forEach(ProcessHandle::destroyForcibly);
            inside.destroyForcibly();
        }
    }
}
