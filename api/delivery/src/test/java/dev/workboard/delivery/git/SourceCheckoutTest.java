package dev.workboard.delivery.git;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commit that lands adds the files {@code same} and {@code other}, and the person already has {@code same}. */
class SourceCheckoutTest {
    @TempDir
    Path top;

    private Git git;

    @BeforeEach
    void prepareALanding() throws IOException {
        git = new Git(top).setting("user.name", "Test").setting("user.email", "test@example.com");
        git.run("init", "--quiet", "--initial-branch=main");
        git.run("commit", "--quiet", "--allow-empty", "-m", "Begin");
        Files.writeString(top.resolve("same"), "landed");
        Files.writeString(top.resolve("other"), "landed");
        git.run("add", ".");
        git.run("commit", "--quiet", "-m", "Land");
        git.run("update-ref", Remote.LANDING, "HEAD");
        git.run("reset", "--quiet", "HEAD~");
        Files.delete(top.resolve("other"));
    }

    private void land() throws IOException {
        SourceCheckout.at(top.toString(), Map.of("PATH", System.getenv("PATH")))
                .orElseThrow()
                .fastForward(top, "main", top, git.run("rev-parse", Remote.LANDING));
    }

    @Test
    void aFileThatAlreadyHasTheNewContentIsNotInTheWay() throws IOException {
        land();
        assertThat(git.run("ls-tree", "--name-only", "HEAD")).isEqualTo("other\nsame");
        assertThat(git.run("status", "--porcelain")).isEmpty();
    }

    @Test
    void nothingStaysStagedIfAnotherFileIsInTheWay() throws IOException {
        Files.writeString(top.resolve("other"), "mine");
        assertThatIOException().isThrownBy(this::land);
        assertThat(git.run("status", "--porcelain")).isEqualTo("?? other\n?? same");
        assertThat(top.resolve("other")).hasContent("mine");
    }

    @Test
    void aVersionThatOnlyTheIndexHasIsKept() throws IOException {
        Files.writeString(top.resolve("same"), "staged");
        git.run("add", "same");
        Files.writeString(top.resolve("same"), "landed");
        assertThatIOException().isThrownBy(this::land);
        assertThat(git.run("show", ":same")).isEqualTo("staged");
    }
}
