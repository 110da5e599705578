package dev.workboard.cli;

import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.workboard.delivery.git.Git;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.config.Repository;
import dev.workboard.node.config.SettingsReader;
import dev.workboard.server.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code init} in projects, on a PATH that holds only what the test has put there. */
class InitCommandTest {
    private static final Path PYTHON = Path.of("/usr/bin/python3");

    @TempDir
    Path folder;

    private Path programs;
    private DataFolder data;

    @BeforeEach
    void installPrograms() throws IOException {
        data = new DataFolder(folder.resolve("data"));
        programs = Files.createDirectory(folder.resolve("bin"));
        Files.createSymbolicLink(programs.resolve("sh"), Path.of("/bin/sh"));
        install("claude", "echo 9.9");
    }

    private void install(String name, String script) throws IOException {
        assertThat(Files.writeString(programs.resolve(name), "#!/bin/sh\n" + script)
                        .toFile()
                        .setExecutable(true))
                .isTrue();
    }

    private Shell in(String project, String... pathsAndTexts) throws IOException {
        Path top = Files.createDirectories(folder.resolve(project));
        for (int i = 0; i < pathsAndTexts.length; i += 2) {
            Files.createDirectories(top.resolve(pathsAndTexts[i]).getParent());
            Files.writeString(top.resolve(pathsAndTexts[i]), pathsAndTexts[i + 1]);
        }
        Git git = new Git(top);
        git.run("init", "--quiet", "--initial-branch=main");
        git.run("add", "--all");
        git.run("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--allow-empty", "-m", "Begin");
        return Shell.on(data.path(), "PATH", programs.toString(), "PWD", top.toString());
    }

    private Map<String, Repository> repositories() {
        return SettingsReader.read(data, Map.of()).repositories();
    }

    private static List<String> gatedBoards(Shell shell) {
        return shell.run("call", "boards.list")
                .json()
                .path("boards")
                .valueStream()
                .filter(board -> board.at("/policy/repository").isString())
                .map(board -> String.join(
                        " ",
                        board.path("id").asString(),
                        board.at("/policy/repository").asString(),
                        board.at("/policy/review").asString("none")))
                .toList();
    }

    @Test
    void theSetupAndTheTestsAreFoundInWhatIsCommittedAndTriedAtOnce() throws IOException {
        install("npm", "case $1 in install) : >installed;; test) test -e installed;; *) exit 1;; esac");
        Shell shell = in("app", "package.json", "{\"scripts\": {\"test\": \"tape\"}}");
        Files.writeString(folder.resolve("app/package-lock.json"), "{}");

        assertThat(shell.run("init").ok()).contains("uses npm", "npm-test passes", "workboard run");
    }

    @Test
    void aRedBaselineShowsItsOutputAndARemedyAndASetupMendsIt() throws IOException {
        Shell shell = in("app");

        assertThat(shell.run("init", "--check", ". ./lint && eslint", "--setup", ": >lint")
                        .ok())
                .containsPattern("\\| .*eslint.*not found")
                .contains("A program seems to be missing", "workboard doctor")
                .doesNotContain("workboard run");
        assertThat(shell.run("doctor").failure()).contains("1 problem");

        assertThat(shell.run("init", "--setup", "echo 'eslint() { :; }' >lint").ok())
                .contains("lint-eslint passes");
        shell.run("doctor").ok();
    }

    @Test
    void furtherProjectsGetTheirOwnRepositoriesAndBoardsOnARunningServer() throws IOException {
        Shell first = in("one/app");
        first.run("init", "--check", "true", "--review", "none").ok();
        Files.writeString(data.settings(), "# Mine\n", StandardOpenOption.APPEND);
        String before = Files.readString(data.settings());
        Server server = first.serve();
        try (server) {
            Shell namesake = in("two/app");
            assertThat(namesake.run("init", "--board", "work").failure()).contains("land in the repository app");
            assertThat(data.settings()).hasContent(before);

            assertThat(namesake.run("init", "--check", "true", "--review").ok()).contains("true passes");
            in("site").run("init", "--review", "none").ok();

            assertThat(gatedBoards(first))
                    .containsExactlyInAnyOrder("work app none", "app-2 app-2 human", "site site none");
        }
        assertThat(Files.readAllLines(data.settings()))
                .containsSubsequence(before.lines().toList());
    }

    @Test
    void aSecondInitChangesOnlyWhatItIsAskedTo() throws IOException {
        Shell shell = in("app");
        shell.run("init", "--check", "true", "--review", "none").ok();
        String before = Files.readString(data.settings());
        new Git(folder.resolve("app")).run("switch", "--create", "feature");

        assertThat(shell.run("init", "--check", "true").ok()).contains("left as it is", "branch stays main");
        assertThat(data.settings()).hasContent(before);

        assertThat(shell.run("init", "--check", "exit 0", "--review").ok()).contains("keeps its other checks");
        assertThat(repositories().values())
                .singleElement()
                .satisfies(app -> assertThat(app.checks()).containsOnlyKeys("true", "exit-0"));
        assertThat(gatedBoards(shell)).containsExactly("work app human");
    }

    @Test
    @Tag("slow")
    void aPythonProjectsChecksAndWorkerUseItsOwnEnvironment() throws Exception {
        assumeTrue(
                Files.exists(PYTHON)
                        && new ProcessBuilder(PYTHON.toString(), "-c", "import ensurepip")
                                        .start()
                                        .waitFor()
                                == 0,
                "Python cannot make a virtual environment here.");
        Files.createSymbolicLink(programs.resolve("python3"), PYTHON);
        install("claude", """
                python -c 'import greeting; print(greeting.WORD)' >said.txt
                echo '{"type":"result","subtype":"success"}'
                """);
        Shell shell =
                in("app", "src/greeting.py", "WORD = 'hello'", "tests/test_it.py", """
                import unittest, greeting
                class Test(unittest.TestCase):
                    def test(self): self.assertTrue(greeting.WORD)
                """, ".gitignore", "__pycache__");

        assertThat(shell.run("init", "--review", "none").ok())
                .contains("python -m unittest discover -s tests", "workboard run");
        Server server = shell.serve();
        try (server) {
            shell.create("Greet", "--board", "work", "--status", "ready");
            await().untilAsserted(
                            () -> assertThat(folder.resolve("app/said.txt")).hasContent("hello"));
        }
        assertThat(folder.resolve("app/.venv")).doesNotExist();
    }
}
