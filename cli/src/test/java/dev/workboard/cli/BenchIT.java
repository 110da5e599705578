package dev.workboard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Even the smallest benchmark starts a dozen servers, as it times their restarts. */
@Tag("slow")
class BenchIT {
    @TempDir
    Path data;

    /** Runs a small benchmark for its tables, and not for its figures. */
    @Test
    void benchMeasuresEachKindOfWorkAndLeavesTheDataFolderAlone() throws Exception {
        try (Program bench = new Program(
                data,
                "bench",
                "--cards",
                "10,20",
                "--seconds",
                "0.1",
                "--callers",
                "2",
                "--agents",
                "3",
                "--viewers",
                "1")) {
            assertThat(bench.exit()).as(bench.output()).isZero();
            assertThat(bench.output())
                    .containsPattern("claimNext +\\d")
                    .containsPattern("raw durable inserts, 2 a commit +[\\d,]+/s")
                    .contains("20 cards", "3 agents");
            assertThat(data).isEmptyDirectory();
        }
    }
}
