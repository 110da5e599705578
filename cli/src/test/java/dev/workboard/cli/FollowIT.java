package dev.workboard.cli;

import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.node.config.DataFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Commands that follow cards share a temporary server. A worker notes each of its starts, and ends when the test lets it. */
@Tag("slow")
class FollowIT {
    @TempDir
    Path data;

    @TempDir
    Path notes;

    @BeforeEach
    void setUpABoard() throws IOException {
        Path worker = Files.writeString(notes.resolve("worker.sh"), """
                name=$(grep -o 'job-[a-z]*' | head -n 1)
                echo started >>"%1$s/$name"
                until [ -e "%1$s/$name.go" ]; do sleep 0.1; done
                curl -s --noproxy '*' -H "Authorization: Bearer $WORKBOARD_TOKEN" "$WORKBOARD_URL/tools/invoke" \\
                  -d '{"tool": "workboard_complete", "args": {"id": "'$WORKBOARD_CARD_ID'", "token": "'$WORKBOARD_CLAIM_TOKEN'", "summary": "Did it."}}'
                """.formatted(notes));
        Files.writeString(data.resolve("workboard.yaml"), "runtime: {command: [sh, " + worker + "]}");
        Shell.on(data).run("call", "boards.upsert", """
                        {"id": "work", "orchestration": {"autoDispatch": true, "maxRunning": 4}, "policy": {"retry": {}}}""").ok();
    }

    private Program run(String job) throws IOException {
        return new Program(data, "run", "--board", "work", job);
    }

    private void until(Callable<Boolean> condition) {
        await().atMost(Duration.ofMinutes(2)).until(condition);
    }

    private int starts(String job) throws IOException {
        return Files.exists(notes.resolve(job))
                ? Files.readAllLines(notes.resolve(job)).size()
                : 0;
    }

    private boolean noServerRuns() {
        try (DataFolder.Lock lock = new DataFolder(data).tryServe().orElse(null)) {
            return lock != null;
        }
    }

    @Test
    void aRunThatIsInterruptedLeavesTheOtherAloneAndCanBeTakenUpAgain() throws Exception {
        String card;
        try (Program one = run("job-one");
                Program two = run("job-two")) {
            until(() -> starts("job-one") == 1 && starts("job-two") == 1);
            until(() -> one.output().contains("job-one"));
            one.process.destroy();
            assertThat(one.exit()).isNotZero();
            card = one.output().replaceFirst("(?s).*workboard follow (\\w+).*", "$1");

            Files.createFile(notes.resolve("job-two.go"));
            assertThat(two.exit()).as(two.output()).isZero();
            assertThat(starts("job-two")).isOne();
            assertThat(noServerRuns()).isTrue();
        }

        Files.createFile(notes.resolve("job-one.go"));
        try (Program again = new Program(data, "follow", card)) {
            assertThat(again.exit()).as(again.output()).isZero();
            assertThat(starts("job-one")).isEqualTo(2);
            assertThat(noServerRuns()).isTrue();
        }
    }

    @Test
    void aRunOnARepositorySaysAtOnceThatGitIsMissing() throws IOException {
        Files.writeString(data.resolve("workboard.yaml"), "repositories: {app: {url: " + notes + "}}");
        Shell.on(data)
                .run("call", "boards.upsert", "{\"id\": \"work\", \"policy\": {\"repository\": \"app\"}}")
                .ok();

        assertThat(Shell.on(data, "PATH", notes.toString())
                        .run("run", "job-one")
                        .failure())
                .contains("git is not on the PATH");
    }

    @Test
    void aKilledRunLeavesNoServerBehind() throws Exception {
        try (Program only = run("job-one")) {
            until(() -> starts("job-one") == 1);
            only.kill();
            until(this::noServerRuns);
        }
    }
}
