package dev.workboard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Random;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A few rounds by default; {@code -Dkills=100} for many, and {@code -Dseed} for other moments. */
@Tag("slow")
class KillIT {
    private static final int KILLS = Integer.getInteger("kills", 3);

    @TempDir
    Path data;

    private final Random random = new Random(Long.getLong("seed", 1));
    private final Epics epics = new Epics();

    @Test
    void nothingAcknowledgedIsLostAndNothingIsHalfDoneAfterKillsAndAStop() throws Exception {
        for (int round = 1; round <= KILLS; round++) {
            if (round % 3 == 0) {
                try (Program starting = new Program(data, "serve", "--port", "0")) {
                    Thread.sleep(random.nextInt(1200));
                    starting.kill();
                }
            }
            underLoad(Program::kill);
            if (round % 20 == 0) {
                Shell.on(data).run("verify").ok();
            }
        }
        String output = underLoad(server -> {
            server.process.destroy();
            server.process.onExit().join();
        });

        assertThat(output).as("a quiet stop").hasLineCount(4);
        assertThat(data.resolve("events.sqlite-wal")).doesNotExist();
        Shell.on(data).run("verify").ok();
        epics.assertWholeIn(Shell.on(data).run("list", "--json").json());
    }

    private String underLoad(Consumer<Program> end) throws Exception {
        try (Program server = Program.serve(data);
                Epics.Agents agents = epics.workOn(server)) {
            epics.awaitMore(1);
            Thread.sleep(random.nextInt(1000));
            end.accept(server);
            return server.output();
        }
    }
}
