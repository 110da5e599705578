package dev.workboard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoIT {
    @Test
    void scriptedWorkersGetThroughTheProjectAndTheFolderGoes(@TempDir Path unused) throws Exception {
        try (Program demo = new Program(unused, "demo", "--exit")) {
            assertThat(demo.exit()).as(demo.output()).isZero();
            assertThat(demo.output())
                    .containsPattern("done .* Test a whole purchase")
                    .containsPattern("blocked .* Take bank transfers")
                    .containsPattern("review .* Write the release notes");
            assertThat(Path.of(Pattern.compile("--data (\\S+)")
                            .matcher(demo.output())
                            .results()
                            .findFirst()
                            .orElseThrow()
                            .group(1)))
                    .doesNotExist();
        }
    }
}
