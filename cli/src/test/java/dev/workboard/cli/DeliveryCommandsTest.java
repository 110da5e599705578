package dev.workboard.cli;

import static dev.workboard.testkit.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.workboard.delivery.git.Git;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Sha256;
import dev.workboard.server.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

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

    /** Returns the example of the manual that holds some words. */
    private static String fromManual(String words) throws IOException {
        return Files.readString(Path.of("../docs/receipts.md"))
                .replaceFirst("(?s).*```sh\n([^`]*" + words + "[^`]*)```.*", "$1");
    }

    @Test
    @Tag("slow")
    void aPersonTakesAChangeOverLandsItAndRevertsIt() throws Exception {
        shell.run("init", "--check", "true", "--review").ok();
        Git mine = git.in(folder.resolve("clone"));
        git.run("clone", "--quiet", ".", mine.folder().toString());
        Map<String, String> elsewhere = new HashMap<>(shell.environment());
        elsewhere.put("PWD", mine.folder().toString());
        Shell inClone = new Shell(elsewhere);
        git.run("commit", "--quiet", "--allow-empty", "-m", "The clone lacks this");
        Server server = shell.serve();
        try (server) {
            String card = shell.create("Say hello", "--board", "work", "--status", "ready");
            await().until(() -> shell.run("inbox").ok().contains("workboard follow " + card));

            assertThat(inClone.run("checkout", card).ok()).contains("workboard-" + card);
            Files.writeString(mine.folder().resolve("hello.txt"), "by hand\n", StandardOpenOption.APPEND);
            assertThat(inClone.run("submit", card).failure()).contains("hello.txt");
            mine.run("commit", "--quiet", "-am", "Say it by hand");
            assertThat(inClone.run("checkout", card).ok()).contains("already");
            inClone.run("submit", card, "--summary", "I added a line.").ok();
            inClone.run("submit", card).ok();

            assertThat(shell.run("diff", card, "--since-round", "1").ok())
                    .contains("I added a line.", "+by hand")
                    .doesNotContain("+hello");
            assertThat(shell.pipe("y\n", "follow", card).ok()).contains("Landed as ");
            assertThat(git.folder().resolve("hello.txt")).hasContent("hello\nby hand");
            assertThat(shell.run("receipt", card, "--explain").ok()).contains("made by gateway-owner, in round 2");

            String revert = shell.run("revert", card, "It is too polite.").ok().substring(0, 8);
            shell.pipe("y\n", "follow", revert).ok();
            assertThat(git.folder().resolve("hello.txt")).doesNotExist();
            assertThat(shell.run("scorecard").ok()).contains("too few to judge by");
        }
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

        Process openssl = new ProcessBuilder("sh", "-ec", fromManual("openssl pkeyutl"))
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
    @Tag("slow")
    void acceptanceTestsLandOverTheirCopiesInTheCheckoutAndNoRedactionChangesTheReceipt() throws IOException {
        Path tests = Files.createDirectory(git.folder().resolve("tests"));
        Files.writeString(tests.resolve("edited.sh"), "true\n");
        git.run("add", ".");
        git.run("commit", "--quiet", "-m", "Add a test");
        shell.run("init", "--check", "sh -c 'for test in tests/*; do sh $test || exit 1; done'")
                .ok();
        String script = "#!/bin/sh\ntest -e hello.txt\n";
        Files.writeString(tests.resolve("edited.sh"), "test -s hello.txt\n");
        Files.writeString(tests.resolve("new.sh"), script);
        Path outside = Files.writeString(folder.resolve("outside.sh"), script);
        Files.writeString(folder.resolve("bin/claude"), CLAUDE + "echo '*.txt text' >.gitattributes\n");

        assertThat(shell.run("run", "--hidden", "Greet").failure()).contains("--hidden needs");
        assertThat(shell.run("run", "--accept", "tests", "Greet").failure()).contains("is a folder");
        assertThat(shell.run("run", "--accept", "gone.sh", "Greet").failure()).contains("there is none");
        assertThat(shell.run("run", "--accept", outside.toString(), "Greet").failure())
                .contains("--accept tests/outside.sh=");
        assertThat(shell.pipe(
                                "y\n",
                                "run",
                                "--accept",
                                "tests/new.sh",
                                "--accept",
                                "tests/edited.sh",
                                "--accept",
                                "tests/far.sh=" + outside,
                                "--hidden",
                                "Greet")
                        .ok())
                .contains(
                        "could read the hidden " + tests.toRealPath().resolve("new.sh"),
                        "Its worktree: ",
                        "Landed as ");
        assertThat(git.run("status", "--porcelain")).isEmpty();
        assertThat(git.run("show", "trunk:tests/far.sh")).isEqualTo(script.strip());

        String commit = git.run("rev-parse", "trunk");
        assertThat(shell.run("receipt", commit, "--explain").ok())
                .contains(
                        "tests/new.sh (sha256 " + Sha256.hex(script.getBytes(UTF_8)),
                        "on the server.",
                        "the very tree that landed, " + git.run("rev-parse", "trunk^{tree}"),
                        "the guarded files .gitattributes.");
        assertThat(shell.run("receipt", commit, "--explain", "--json")
                        .json()
                        .at("/subject/0/digest/sha256")
                        .asString())
                .isEqualTo(Sha256.hex(
                        git.attempt("cat-file", "commit", commit).output().getBytes(UTF_8)));
        String receipt = shell.run("receipt", commit).ok();
        for (JsonNode event : shell.run(
                        "call",
                        "events.read",
                        "{\"types\": [\"ChangeCommitted\", \"CheckRan\", \"ChecksPassed\", \"LandingPrepared\"]}")
                .json()
                .path("events")) {
            shell.run("redact", event.get("position").toString(), "--reason", "A test.")
                    .ok();
        }
        assertThat(shell.run("call", "events.read", "{\"types\": \"ChecksPassed\"}")
                        .ok())
                .contains("[redacted]");
        assertThat(shell.run("receipt", commit).ok()).isEqualTo(receipt);
    }

    @Test
    void aLandingOfAnEarlierReleaseKeepsItsReceipt() throws IOException {
        Path data = ReleasedFoldersTest.copy("receipt", folder.resolve("data"));
        assertThat(shell.run("receipt", "96ab33e4").ok()).isEqualTo(Files.readString(data.resolve("receipt.json")));
        assertThat(shell.run(
                                "verify",
                                data.resolve("receipt.json").toString(),
                                "--key",
                                data.resolve("key.pem").toString())
                        .ok())
                .contains("Verified the receipt of 96ab33e4", "approved by gateway-owner")
                .doesNotContain("tree", "guarded");
    }

    @Test
    @Tag("slow")
    void cosignAcceptsAReceiptForItsCommitAndNoOther() throws Exception {
        boolean installed = offline("cosign version").exit() == 0;
        assumeTrue(installed || System.getenv("CI") != null, "This needs cosign on the PATH, and unshare.");
        shell.run("init", "--check", "test -e hello.txt", "--review", "none").ok();
        shell.run("run", "Say hello").ok();
        Files.writeString(
                git.folder().resolve("receipt.json"),
                shell.run("receipt", git.run("rev-parse", "trunk")).ok());
        Files.writeString(
                git.folder().resolve("key.pem"),
                shell.run("receipt", "--public-key").ok());
        Shell.Result verified = offline(fromManual("cosign verify-blob-attestation"));
        assertThat(verified.exit()).as(verified.out()).isZero();
        assertThat(verified.out()).contains("Verified OK");

        git.run("commit", "--quiet", "--allow-empty", "-m", "By hand");
        Shell.Result refused = offline(fromManual("cosign verify-blob-attestation"));
        assertThat(refused.exit()).isOne();
        assertThat(refused.out()).contains("no matching subject digest");
    }

    /** Runs a script in the checkout, with no network. */
    private Shell.Result offline(String script) throws IOException, InterruptedException {
        Process process = new ProcessBuilder("sh", "-c", "exec unshare --map-root-user --net sh -ec \"$0\"", script)
                .directory(git.folder().toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Shell.Result(process.waitFor(), output, "");
    }

    @Test
    @Tag("slow")
    void aRunThatDoesNotEndDoneFailsAndCanBeOverridden() throws IOException {
        shell.run("init", "--check", "test ! -e hello.txt").ok();
        Shell.Result failed = shell.run("run", "Say hello");
        assertThat(failed.failure()).contains("returned 3 times");
        String card = failed.err().replaceFirst("(?s).*The card (\\w+) .*", "$1");

        assertThat(shell.run("diff", card).ok()).contains("+hello");
        assertThat(shell.run("explain", card).ok()).contains("The check test-e-hello-txt");
        shell.assertRefused(Refusal.Reason.NOT_IN_REVIEW, "approve", card);
        shell.assertRefused(Refusal.Reason.NOT_IN_REVIEW, "request-changes", card, "More.");
        assertThat(shell.run("show", card).ok()).contains("Check test-e-hello-txt failed on ");
        assertThat(shell.run("recheck", card).ok()).contains("review");
        assertThat(shell.run("follow", card).failure()).contains("It is blocked");
        assertThat(shell.run("archive", card).ok()).contains("archived");
        assertThat(shell.run("follow", card).failure()).contains("It has been archived.");
        shell.run("archive", card, "--restore").ok();
        assertThat(shell.run("override", card, "--reason", "Not needed.").ok()).contains("done");
        shell.assertRefused(Refusal.Reason.NO_RECEIPT, "receipt", card);
        assertThat(git.run("rev-list", "--count", "trunk")).isEqualTo("1");
    }
}
