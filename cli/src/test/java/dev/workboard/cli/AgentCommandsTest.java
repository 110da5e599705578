package dev.workboard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Refusal;
import dev.workboard.server.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that set up and steer agents, on a PATH that holds only the programs which the test has put there. */
class AgentCommandsTest {
    private static final String CLAUDE = """
            #!/bin/sh
            [ "$1" = --version ] && echo "9.9 (Claude Code)" && exit
            echo '{"type":"assistant","message":{"content":[{"type":"text","text":"Looking."}]}}'
            /bin/sleep 1
            echo '{"type":"assistant","message":{"content":[{"type":"text","text":"Nothing to do."}]}}'
            echo '{"type":"result","subtype":"success","total_cost_usd":0.25,"modelUsage":{"small":{"inputTokens":1000,"outputTokens":100}}}'
            """;

    @TempDir
    Path data;

    @TempDir
    Path programs;

    private Shell shell;

    @BeforeEach
    void usePathOfItsOwn() {
        shell = Shell.on(data, "PATH", programs.toString());
    }

    private void install(String name, String script) throws IOException {
        assertThat(Files.writeString(programs.resolve(name), script).toFile().setExecutable(true))
                .isTrue();
    }

    @Test
    void initLeadsToAFirstRunThatIsFollowedAndCounted() throws IOException {
        assertThat(shell.run("init").failure()).contains("is on the PATH");
        install("claude", CLAUDE);
        assertThat(shell.run("init").ok()).contains("Found claude.", "Wrote ", "workboard serve");
        assertThat(shell.run("doctor").ok()).contains("9.9 (Claude Code)");

        Server server = shell.serve();
        try (server) {
            String card = shell.create("Write hello.txt", "--board", "work", "--status", "ready");
            assertThat(shell.run("logs", card, "--follow").ok())
                    .containsOnlyOnce("Looking.")
                    .endsWith("Nothing to do.\n");
            assertThat(shell.run("usage", "--by", "card").ok()).containsPattern("Write hello.txt +1,000 +100 +\\$0.25");
            assertThat(shell.run("reload").ok()).isEqualTo("Reloaded.\n");
        }
    }

    @Test
    void initKeepsAUsersFileAndDoctorNamesEachMend() throws IOException {
        install("codex", "#!/bin/sh\nexit 3\n");
        String own = "agents:\n  coder:\n    engine: claude\n    workspace: /no/such/folder\n";
        Files.writeString(data.resolve("workboard.yaml"), own);

        assertThat(shell.run("init").ok()).contains("was left as it is", "engine: codex");
        assertThat(data.resolve("workboard.yaml")).hasContent(own);
        Shell.Result examined = shell.run("doctor");
        assertThat(examined.failure()).contains("3 problems");
        assertThat(examined.out())
                .contains("claude is not on the PATH", "There is no folder /no/such/folder", "exited with status 3");

        Files.writeString(data.resolve("workboard.yaml"), "agents:\n  coder:\n    engine: acp\n");
        assertThat(shell.run("doctor").out()).contains("needs a command", "line 2");
    }

    @Test
    void aQuestionWaitsInTheInboxUntilItIsAnswered() {
        String card =
                shell.run("create", "Deploy", "--json").json().at("/card/id").asString();
        shell.run(
                        "call",
                        "cards.ask",
                        "{\"id\": \"" + card + "\", \"question\": \"Which port?\", \"options\": [\"80\", \"443\"]}")
                .ok();
        assertThat(shell.run("inbox").ok()).contains("question", "Deploy", "Which port?", "- 443");

        assertThat(shell.pipe("443", "answer", card, "-").ok()).contains("ready");
        shell.assertRefused(Refusal.Reason.NO_QUESTION, "answer", card, "80");
        assertThat(shell.run("inbox").ok()).isEqualTo("Nothing waits for you.\n");
    }
}
