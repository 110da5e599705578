package dev.workboard.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.delivery.git.Git;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From {@code init} in a checkout to a receipt, on a PATH that holds only what the test has put there. */
class DeliveryCommandsTest {
    private static final String CLAUDE = """
            #!/bin/sh
            [ "$1" = --version ] && echo 9.9 && exit
            echo '{"type":"system","subtype":"init","session_id":"s","model":"small"}'
            echo hello >>hello.txt
            echo '{"type":"result","subtype":"success","total_cost_usd":0.25,"modelUsage":{"small":{"inputTokens":1000,"outputTokens":100}}}'
            """;

    @TempDir
    Path folder;

    private Shell shell;
    private Git git;

    @BeforeEach
    void enterCheckout() throws IOException {
        Path programs = Files.createDirectory(folder.resolve("bin"));
        Files.writeString(programs.resolve("claude"), CLAUDE).toFile().setExecutable(true);
        Files.createSymbolicLink(programs.resolve("sh"), Path.of("/bin/sh"));
        Files.createSymbolicLink(programs.resolve("git"), Path.of("/usr/bin/git"));
        git = new Git(Files.createDirectory(folder.resolve("My App")))
                .with(Map.of(
                        "GIT_AUTHOR_NAME",
                        "Test",
                        "GIT_AUTHOR_EMAIL",
                        "test@example.com",
                        "GIT_COMMITTER_NAME",
                        "Test",
                        "GIT_COMMITTER_EMAIL",
                        "test@example.com"));
        git.run("init", "--quiet", "--initial-branch=trunk");
        git.run("commit", "--quiet", "--allow-empty", "-m", "Begin");
        shell = Shell.on(
                folder.resolve("data"),
                "PATH",
                programs.toString(),
                "PWD",
                git.folder().toString());
    }

    @Test
    void aReviewedRunEndsAsACommitWhoseReceiptVerifiesWithOpensslAlone() throws Exception {
        shell.run("init", "--check", "test -e hello.txt", "--review").ok();
        assertThat(shell.run("doctor").out()).contains("test-e-hello-txt fails on a clean checkout");

        assertThat(shell.pipe("Say it twice.\ny\n", "run", "Say hello").ok())
                .contains("+hello", "Round 1 was returned. Say it twice.", "Landed as ")
                .startsWith("Repository my-app (" + git.folder().toRealPath() + "), branch trunk")
                .containsPattern("Type y to approve \\p{XDigit}{8},");
        assertThat(git.folder().resolve("hello.txt")).hasContent("hello\nhello");
        String commit = git.run("rev-parse", "trunk");
        Path receipt = Files.writeString(
                folder.resolve("receipt.json"),
                shell.run("receipt", commit.substring(0, 8)).ok());
        Path key = Files.writeString(
                folder.resolve("key.pem"), shell.run("receipt", "--public-key").ok());
        assertThat(Shell.on(folder.resolve("nowhere"))
                        .run("verify", receipt.toString(), "--key", key.toString())
                        .ok())
                .contains("Verified the receipt of " + commit, "approved by");
        assertThat(folder.resolve("nowhere")).doesNotExist();

        String manual = Files.readString(Path.of("../docs/delivery.md"))
                .replaceFirst("(?s).*```sh\n([^`]*openssl pkeyutl[^`]*)```.*", "$1");
        Process openssl = new ProcessBuilder("sh", "-ec", manual)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        assertThat(openssl.getInputStream()).asString(UTF_8).contains("Signature Verified Successfully");
        assertThat(Files.readString(folder.resolve("statement.json")))
                .contains("\"gitCommit\":\"" + commit, "\"model\":\"small\"", "\"costUsd\"", "outputSha256")
                .doesNotContain("Say ");

        Files.writeString(receipt, Files.readString(receipt).replaceFirst("eyJ", "eyK"));
        assertThat(shell.run("verify", receipt.toString(), "--key", key.toString())
                        .failure())
                .contains("does not verify");
        assertThat(shell.run("audit", "my-app").ok()).contains("has a receipt: 1 in all");
        git.run("commit", "--quiet", "--allow-empty", "-m", "By hand");
        Shell.Result audit = shell.run("audit", "my-app");
        assertThat(audit.failure()).contains("1 of the 2 commits");
        assertThat(audit.out()).isEqualTo(git.run("rev-parse", "trunk") + "  Test: By hand\n");
        shell.run("verify").ok();
    }

    @Test
    void aRunThatDoesNotEndDoneFailsAndCanBeOverridden() throws IOException {
        shell.run("init", "--check", "false").ok();
        Shell.Result failed = shell.run("run", "Say hello");
        assertThat(failed.failure()).contains("returned 3 times");
        String card = failed.err().replaceFirst("(?s).*The card (\\w+) .*", "$1");

        assertThat(shell.run("diff", card).ok()).contains("+hello");
        assertThat(shell.run("explain", card).ok()).contains("The check false");
        assertThat(shell.run("approve", card).failure()).contains("awaits no review");
        assertThat(shell.run("request-changes", card, "More.").failure()).contains("awaits no review");
        assertThat(shell.run("override", card, "--reason", "Not needed.").ok()).contains("done");
        assertThat(shell.run("receipt", card).failure()).contains("No card or commit that has landed");
        assertThat(git.run("rev-list", "--count", "trunk")).isEqualTo("1");
    }
}
