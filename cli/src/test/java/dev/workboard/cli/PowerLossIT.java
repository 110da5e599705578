package dev.workboard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills the server under load, and then takes from its files what was never synced. {@code -Dkills=100} does so more often. */
@Tag("slow")
class PowerLossIT {
    private static final int BLOCK = 4096;

    @TempDir
    Path data;

    private final Random random = new Random(Long.getLong("seed", 1));

    @Test
    void nothingAcknowledgedIsLost(@TempDir Path build) throws Exception {
        String shim = build.resolve("synced-copies.so").toString();
        assertThat(new ProcessBuilder(
                                "cc",
                                "-shared",
                                "-fPIC",
                                "-Wall",
                                "-Werror",
                                "-o",
                                shim,
                                "src/test/resources/synced-copies.c")
                        .inheritIO()
                        .start()
                        .waitFor())
                .isZero();
        Epics epics = new Epics();
        for (int round = 0; round < Integer.getInteger("kills", 2); round++) {
            try (Program server = Program.serve(data, Map.of("LD_PRELOAD", shim));
                    Epics.Agents agents = epics.workOn(server)) {
                epics.awaitMore(1);
                Thread.sleep(random.nextInt(1000));
                server.kill();
            }
            for (String database : List.of("events.sqlite", "views.sqlite")) {
                Files.delete(data.resolve(database + "-shm"));
                dropUnsynced(database, round % 2 == 1);
                dropUnsynced(database + "-wal", round % 2 == 1);
            }
        }
        Shell.on(data).run("verify").ok();
        epics.assertWholeIn(Shell.on(data).run("list", "--json").json());
    }

    /** A disk may also have written any of the unsynced blocks, which {@code someSurvive} imitates. */
    private void dropUnsynced(String name, boolean someSurvive) throws IOException {
        Path synced = data.resolve(name + ".synced");
        byte[] written = Files.readAllBytes(data.resolve(name));
        byte[] kept = Files.readAllBytes(synced);
        if (someSurvive) {
            kept = Arrays.copyOf(kept, Math.max(kept.length, written.length));
            for (int start = 0; start < written.length; start += BLOCK) {
                if (random.nextBoolean()) {
                    System.arraycopy(written, start, kept, start, Math.min(BLOCK, written.length - start));
                }
            }
        }
        Files.write(data.resolve(name), kept);
        Files.write(synced, kept);
    }
}
