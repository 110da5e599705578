package dev.workboard.cli;

import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import dev.workboard.server.Server;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The link's whole life against the published Gateway, whose workers are played by a scripted model. */
@Tag(RealGateway.TAG)
class LinkGatewayIT {
    @TempDir
    Path folder;

    private RealGateway gateway;
    private Program server;
    private Shell shell;
    private String port = "0";

    @Test
    void cardsAreWorkedOffOnTheGatewayWhileEitherSideRestarts() throws Exception {
        gateway = new RealGateway(folder.resolve("gateway")).start();
        shell = Shell.on(folder.resolve("data"));
        serve();
        gateway.configure(shell.run("link", gateway.url(), "--token", RealGateway.TOKEN, "--admin")
                        .ok())
                .restart();
        awaitLink();
        call("boards.upsert", "{\"id\": \"fleet\", \"kind\": \"sessions\"}");
        String job = JsonMapper.shared()
                .readTree(gateway.cli(
                        "cron",
                        "add",
                        "--name",
                        "triage",
                        "--every",
                        "24h",
                        "--agent",
                        "main",
                        "--message",
                        "Sort the board.",
                        "--no-deliver",
                        "--json"))
                .get("id")
                .asString();
        call(
                "boards.upsert",
                "{\"id\": \"default\", \"automationJobId\": \"" + job
                        + "\", \"orchestration\": {\"maxRunningPerOwner\": 5}}");

        String plain = shell.create("Plain work", "--status", "ready", "--agent", "alpha");
        String fails = shell.create("[fail]", "--status", "ready", "--agent", "beta");
        String quits = shell.create("[quit]", "--status", "ready");
        assertThat(shell.run("dispatch").ok()).contains("started=3");
        awaitCard(plain, "done", "done");
        awaitCard(fails, "blocked", "stuck");
        awaitCard(quits, "review", "done");
        assertThat(shell.run("history", plain).ok()).contains("agent alpha (key wb-alpha)");
        soon().untilAsserted(() ->
                assertThat(gateway.cli("cron", "runs", "--id", job)).contains("finished"));

        String stopped = hang("alpha");
        String dropped = hang("beta");
        server.kill();
        serve();
        awaitCard(stopped, "running", "working");
        shell.run("stop", stopped).ok();
        awaitCard(stopped, "blocked", "stuck");

        gateway.restart();
        soon().untilAsserted(
                        () -> assertThat(card(dropped).get("status").asString()).isEqualTo("blocked"));
    }

    @Test
    void theChatDockShowsTheGatewaysTranscriptAndSendsPrompts() throws Exception {
        gateway = new RealGateway(folder.resolve("gateway")).start();
        shell = Shell.on(folder.resolve("data"));
        serve();
        gateway.configure(shell.run("link", gateway.url(), "--token", RealGateway.TOKEN, "--admin")
                        .ok())
                .restart();
        awaitLink();
        String token = call("keys.create", "{\"name\": \"viewer\", \"scopes\": [\"write\"]}")
                .get("token")
                .asString();

        try (Playwright playwright = FrontGatewayIT.playwright();
                Browser browser = FrontGatewayIT.launch(playwright)) {
            Page page = browser.newPage();
            page.setDefaultTimeout(60_000);
            page.navigate(server.url() + "/workboard?view=chat&session=agent:alpha:main#token=" + token);
            page.getByLabel("Message the agent").fill("How is it going?");
            page.getByLabel("Message the agent").press("Control+Enter");
            page.locator(".message[data-role=assistant]").waitFor();

            assertThat(page.locator(".chat h2").textContent()).isEqualTo("Conversation");
            assertThat(page.locator(".message").allInnerTexts()).containsExactly("How is it going?", "Noted.");
            assertThat(gateway.model.requests.toString()).contains("How is it going?");
        }
    }

    @Test
    void aRemoteDeviceIsPaired() throws Exception {
        gateway = new RealGateway(folder.resolve("gateway"))
                .configure("{\"gateway\": {\"trustedProxies\": [\"127.0.0.1\"]}}")
                .start();
        // Behind front mode, the Gateway takes every client for a remote one.
        Shell proxy =
                Shell.on(folder.resolve("proxy"), "WORKBOARD_GATEWAY_URL", gateway.url(), "WORKBOARD_FRONT_PORT", "0");
        try (Server front = proxy.serve()) {
            shell = Shell.on(folder.resolve("data"));
            String url = front.frontUrl().orElseThrow();
            String advice = shell.run("link", url, "--token", RealGateway.TOKEN, "--wait", "0")
                    .failure();
            gateway.cli(advice.replaceFirst("(?s).*openclaw (devices approve [\\w-]+).*", "$1")
                    .split(" "));
            assertThat(shell.run("link", url).ok()).contains("wb-alpha");
            assertThat(folder.resolve("data/gateway.json")).content().doesNotContain(RealGateway.TOKEN);
            serve();
            awaitLink();
        }
    }

    @AfterEach
    void stopBoth() throws IOException {
        gateway.close();
        if (server != null) {
            server.close();
        }
    }

    /** On the same port each time, as the Gateway has it in its MCP entries. */
    private void serve() throws IOException {
        server = Program.serve(folder.resolve("data"), port);
        port = String.valueOf(URI.create(server.url()).getPort());
    }

    private String hang(String agent) {
        String id = shell.create("[hang]", "--agent", agent);
        call(
                "cards.start",
                "{\"id\": \"" + card(id).get("id").asString()
                        + "\", \"provider\": \"local\", \"model\": \"scripted\"}");
        soon().until(() -> card(id).at("/metadata/comments").size() == 1); // its heartbeat's note
        return id;
    }

    private void awaitLink() {
        soon().untilAsserted(() -> assertThat(shell.run("status").ok()).containsPattern("link +connected"));
    }

    private void awaitCard(String id, String status, String column) {
        soon().untilAsserted(() -> {
            assertThat(card(id).get("status").asString()).isEqualTo(status);
            assertThat(call("sessionsBoard.read", "{\"boardId\": \"fleet\"}").get("sessions"))
                    .filteredOn(tile -> tile.get("key").equals(card(id).get("sessionKey")))
                    .extracting(tile -> tile.get("columnId").asString())
                    .containsExactly(column);
        });
    }

    private JsonNode card(String id) {
        return shell.run("show", id, "--json").json().get("card");
    }

    private JsonNode call(String method, String params) {
        return JsonMapper.shared().readTree(shell.run("call", method, params).ok());
    }

    private static org.awaitility.core.ConditionFactory soon() {
        return await().atMost(Duration.ofMinutes(2)).pollInterval(Duration.ofMillis(500));
    }
}
