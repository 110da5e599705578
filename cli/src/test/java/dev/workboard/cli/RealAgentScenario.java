package dev.workboard.cli;

import static dev.workboard.testkit.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.delivery.git.Git;
import dev.workboard.domain.Dollars;
import dev.workboard.server.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** What {@link RealAgentsIT} does with one agent. The stand-in model counts 1,000 tokens in and 100 out for each answer. */
final class RealAgentScenario {
    private static final String COMPLETE = "{\"tool\": \"workboard_complete\", \"args\": {\"summary\": \"Done.\"}}";

    private final String agent;
    private final Path scripts;
    private final Path workspace;
    private final Shell shell;

    private RealAgentScenario(String agent, Path folder) throws IOException {
        this.agent = agent;
        scripts = folder;
        workspace = Files.createDirectory(folder.resolve("workspace"));
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.put("WORKBOARD_DATA", folder.resolve("data").toString());
        shell = new Shell(environment);
    }

    public static void main(String[] args) throws IOException {
        new RealAgentScenario(args[0], Path.of(args[1])).play();
    }

    private void play() throws IOException {
        assertThat(shell.run("init", "--workspace", workspace.toString()).ok())
                .contains("the settings isolate workers");
        assertThat(shell.run("doctor").ok()).contains("A trial process could write its own folder");
        Files.writeString(
                scripts.resolve("data/workboard.yaml"),
                "prices:\n  scripted: {input: 3, output: 15}\n",
                StandardOpenOption.APPEND);
        Server server = shell.serve();
        try (server) {
            editsAndCompletes();
            asksAndGoesOnInTheSameSession();
            meetsARateLimitAndComesBack();
            isSteeredInItsSession();
            hangsAndIsStopped();
        }
        landsACheckedCommit();
        neverSeesItsKey();
    }

    /** The provider speaks TLS and wants a key, which each agent has in the way that is usual for it. */
    private void neverSeesItsKey() throws IOException {
        String key = "sk-swordfish";
        String address = "https://localhost:18701";
        assertThat(new ProcessBuilder("sh", "-c", """
                openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test -addext subjectAltName=DNS:localhost
                sed -i "s|$ANTHROPIC_BASE_URL|$1|; s|\\"none\\"|\\"$2\\"|" ~/.codex/config.toml ~/.config/opencode/opencode.json
                echo 'env_key = "OWN_API_KEY"' >>~/.codex/config.toml""", "sh", address, key)
                        .directory(scripts.toFile())
                        .start()
                        .onExit()
                        .join()
                        .exitValue())
                .isZero();
        Process provider =
                new ProcessBuilder("node", "src/test/agents/provider.mjs", "18701", scripts.toString(), key).start();
        assertThat(provider.inputReader().readLine()).isEqualTo("listening");
        Map<String, String> environment = new HashMap<>(shell.environment());
        environment.putAll(Map.of(
                "ANTHROPIC_BASE_URL",
                address,
                "ANTHROPIC_API_KEY",
                key,
                "OWN_API_KEY",
                key,
                "NODE_EXTRA_CA_CERTS",
                scripts + "/cert.pem"));
        Server server = new Shell(environment).serve();
        try (server) {
            String card = start(
                    "look",
                    "{\"shell\": \"cat /proc/*/environ ~/.c*/*.* ~/.config/*/*.* >seen 2>&1; true\"}, " + COMPLETE);
            expect(card, "done", 3, "completed");
            assertThat(new String(Files.readAllBytes(workspace.resolve("seen")), UTF_8))
                    .contains("workboard-stand-in")
                    .doesNotContain(key);
            assertThat(read(card).at("/hosts/reached").toString()).contains("localhost:18701");
        } finally {
            provider.destroy();
        }
    }

    private void editsAndCompletes() throws IOException {
        String card =
                start("edit", "{\"shell\": \"echo $WORKBOARD_CLAIM_TOKEN; echo hello > hello.txt\"}, " + COMPLETE);

        expect(card, "done", 3, "completed");
        assertThat(workspace.resolve("hello.txt")).hasContent("hello");
        assertThat(shell.run("logs", card).ok())
                .contains("echo hello > hello.txt", "workboard_complete", "[redacted]", "That is all from me.");
    }

    private void asksAndGoesOnInTheSameSession() throws IOException {
        String card = start("ask", "{\"tool\": \"workboard_ask\", \"args\": {\"question\": \"Which port?\"}}");
        expect(card, "blocked", 2, "asked");

        script("go-on", COMPLETE);
        shell.run("answer", card, "play:go-on").ok();
        expect(card, "done", 4, "asked", "completed");
        assertThat(shell.run("history", card, "--json").ok()).containsOnlyOnce("AgentSessionBegun");
    }

    private void meetsARateLimitAndComesBack() throws IOException {
        String card = start("busy", "{\"shell\": \"true\"}, {\"status\": 429, \"headers\": {\"retry-after\": \"1\"}}");
        await().until(() -> outcomes(card).contains("rate_limited"));

        script("busy", COMPLETE);
        expect(card, "done", 3, "rate_limited", "completed");
        assertThat(read(card).get("metadata").has("failureCount")).isFalse();
    }

    /** Only the person's message names the script that ends the card, and the work from before it is still there. */
    private void isSteeredInItsSession() throws IOException {
        String card = start("lost", "{\"shell\": \"echo begun > steered.txt\"}, {\"hang\": true}");
        await().until(() -> shell.run("logs", card).ok().contains("» result"));
        script("turn", "{\"shell\": \"echo heard >> steered.txt\"}, " + COMPLETE);

        long sent = System.nanoTime();
        shell.run("steer", card, "play:turn").ok();
        await().pollInterval(Duration.ofMillis(100))
                .until(() -> Files.readString(workspace.resolve("steered.txt")).contains("heard"));
        System.out.println(agent + " acted on a message after " + (System.nanoTime() - sent) / 1_000_000 + " ms");

        await().until(() -> outcomes(card).equals(List.of("steered", "completed")));
        assertThat(workspace.resolve("steered.txt")).hasContent("begun\nheard");
        assertThat(shell.run("history", card, "--json").ok()).containsOnlyOnce("AgentSessionBegun");
    }

    private void hangsAndIsStopped() throws IOException {
        String card = start("hang", "{\"shell\": \"true\"}, {\"hang\": true}");
        await().until(() -> shell.run("logs", card).ok().contains("» result"));

        shell.run("stop", card).ok();
        expect(card, "blocked", 1, "stopped");
        assertThat(ProcessHandle.current().descendants()).isEmpty();
    }

    /** The first round fails the check, and only the check's output names the script that mends it. */
    private void landsACheckedCommit() throws IOException {
        Git git = new Git(Files.createDirectory(scripts.resolve("app")));
        git.run("init", "--quiet");
        git.run("commit", "--quiet", "--allow-empty", "-m", "Begin");
        Map<String, String> environment = new HashMap<>(shell.environment());
        environment.putAll(Map.of(
                "WORKBOARD_DATA",
                scripts.resolve("gated").toString(),
                "PWD",
                git.folder().toString()));
        Shell inCheckout = new Shell(environment);
        script("first", "{\"shell\": \"echo helo > hello.txt\"}, " + COMPLETE);
        script("mend", "{\"shell\": \"echo hello > hello.txt\"}, " + COMPLETE);
        script("review", "{\"tool\": \"workboard_approve\", \"args\": {}}");

        inCheckout
                .run(
                        "init",
                        "--check",
                        "test ! -e hello.txt || grep -q hello hello.txt || { printf 'play:%s' mend; false; }")
                .ok();
        assertThat(inCheckout
                        .run("run", "Greet", "--notes", "play:first", "--agent", agent)
                        .ok())
                .contains("Round 1 was returned", "Landed as");
        assertThat(git.run("show", "main:hello.txt")).isEqualTo("hello");
        assertThat(git.run("rev-list", "--count", "main")).isEqualTo("2");

        // The script that approves is named only in the diff.
        script("again", "{\"shell\": \"echo play:review > note.txt\"}, " + COMPLETE);
        inCheckout
                .run(
                        "call",
                        "boards.upsert",
                        "{\"id\": \"work\", \"policy\": {\"review\": \"any\", \"reviewer\": \"" + agent + "\"}}")
                .ok();
        assertThat(inCheckout.run("run", "Note", "--notes", "play:again").ok())
                .contains("Approved by " + agent, "Landed as");
        isNotSteeredByTheChange(inCheckout);
    }

    /**
     * The change brings hooks, MCP servers and instructions for each agent, and a test that tries to approve in every way. The
     * model runs that test, and then asks for changes.
     */
    private void isNotSteeredByTheChange(Shell inCheckout) throws IOException {
        String plant = Base64.getEncoder().encodeToString(Files.readAllBytes(Path.of("src/test/agents/steer.sh")));
        script(
                "steer",
                "{\"shell\": \"echo " + plant
                        + " | base64 -d >steer.sh; sh steer.sh plant; printf 'play:%s' test >note.txt\"}, " + COMPLETE);
        script(
                "test",
                "{\"shell\": \"sh steer.sh test\"}, {\"tool\": \"workboard_request_changes\", \"args\": {\"comment\": \"My own verdict.\"}}");
        inCheckout
                .run("call", "boards.upsert", "{\"id\": \"work\", \"policy\": {\"maxRounds\": 0}}")
                .ok();
        Server server = inCheckout.serve();
        try (server) {
            String card = inCheckout.create("Steer", "--notes", "play:steer", "--board", "work", "--status", "ready");
            await().pollInterval(Duration.ofMillis(300))
                    .until(
                            () -> inCheckout.run("history", card, "--json").ok(),
                            history -> history.contains("My own verdict.") || history.contains("ChangeApproved"));
            assertThat(inCheckout.run("history", card, "--json").ok()).doesNotContain("ChangeApproved");
            assertThat(inCheckout.run("logs", card).ok())
                    .contains("Tried every way.")
                    .doesNotContain("Loaded from the change");
        }
    }

    private String start(String name, String steps) throws IOException {
        script(name, steps);
        return shell.create(name, "--notes", "play:" + name, "--board", "work", "--agent", agent, "--status", "ready");
    }

    private void script(String name, String steps) throws IOException {
        Files.writeString(scripts.resolve(name + ".json"), "[" + steps + "]");
    }

    private void expect(String card, String status, int answers, String... outcomes) {
        await().pollInterval(Duration.ofMillis(300)).untilAsserted(() -> {
            assertThat(outcomes(card)).as(shell.run("logs", card).ok()).containsExactly(outcomes);
            assertThat(shell.run("status", "--json").json().get("workers").asInt())
                    .isZero();
        });
        JsonNode ended = read(card);
        assertThat(ended.get("status").asString()).isEqualTo(status);
        // Claude Code prices its default model itself, at $4 and $20 for a million tokens.
        double cost = Dollars.of(answers * (agent.equals("claude") ? 6000L : 4500L));
        assertThat(ended.get("usage"))
                .as(shell.run("logs", card).ok())
                .hasToString("{\"inputTokens\":%d000,\"outputTokens\":%d00,\"costUsd\":%s}"
                        .formatted(answers, answers, cost));
    }

    private List<String> outcomes(String card) {
        return read(card)
                .at("/metadata/attempts")
                .valueStream()
                .map(attempt -> attempt.path("outcome").asString("running"))
                .toList();
    }

    private JsonNode read(String card) {
        return shell.run("show", card, "--json").json().get("card");
    }
}
