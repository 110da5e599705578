package dev.workboard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class DemoIT {
    @Test
    void scriptedWorkersGetThroughTheProjectAndTheFolderGoes(@TempDir Path unused) throws Exception {
        try (Program demo = new Program(unused, "demo", "--exit")) {
            assertThat(demo.exit()).as(demo.output()).isZero();
            assertThat(demo.output())
                    .containsPattern("done .* Test a whole purchase")
                    .containsPattern("blocked .* Take bank transfers")
                    .containsPattern("review .* Write the release notes")
                    .contains(
                            "is returned: The check test",
                            "is returned: The change conflicts",
                            "Which currency",
                            "in-toto.io/Statement/v1")
                    .containsPattern("done .* Add up the basket")
                    .containsPattern("done .* Greet the customer")
                    .containsPattern("done .* Show the opening hours")
                    .doesNotContainPattern("done .* Raise the payment limit");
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
