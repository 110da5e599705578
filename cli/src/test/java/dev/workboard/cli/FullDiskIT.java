package dev.workboard.cli;

import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A limit on the size of the server's files stands for the full disk. It needs no root, and can be lifted while the server runs. */
@EnabledOnOs(OS.LINUX)
@Tag("slow")
class FullDiskIT {
    @TempDir
    Path data;

    private int acknowledged;

    private static void limitFiles(Program server, Object bytes) throws Exception {
        assertThat(new ProcessBuilder("prlimit", "--pid", "" + server.process.pid(), "--fsize=" + bytes + ":")
                        .start()
                        .waitFor())
                .isZero();
    }

    private void createAndList(Program server) throws Exception {
        server.call("cards.create", "{\"title\":\"Card\"}");
        acknowledged++;
        assertThat(server.call("cards.list", "{}").get("cards")).hasSize(acknowledged);
    }

    @Test
    void writesAreRefusedWhileReadsGoOnAndAllRecoversWithoutARestart() throws Exception {
        try (Program server = Program.serve(data)) {
            while (acknowledged < 20) {
                createAndList(server);
            }
            // The views run out of room first, so some acknowledged writes cannot be projected.
            limitFiles(server, Files.size(data.resolve("views.sqlite-wal")));

            Throwable refusal = catchThrowable(() -> {
                while (acknowledged < 500) {
                    createAndList(server);
                }
            });

            assertThat(refusal)
                    .hasMessageContainingAll(
                            "UNAVAILABLE",
                            "The log could not be written, and nothing was changed",
                            "\"retryable\":true");
            assertThat(acknowledged).isGreaterThan(20);
            assertThat(server.call("cards.stats", "{}").get("total").asInt()).isEqualTo(acknowledged);
            assertThat(server.ready()).isFalse();

            limitFiles(server, "unlimited");
            createAndList(server);
            await().until(server::ready);
            Shell.on(data).run("verify").ok();
        }
    }
}
