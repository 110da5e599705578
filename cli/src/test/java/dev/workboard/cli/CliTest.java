package dev.workboard.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Refusal;
import dev.workboard.node.wire.RequestFault;
import dev.workboard.server.Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CliTest {
    @TempDir
    Path data;

    @ParameterizedTest(name = "with a server: {0}")
    @ValueSource(booleans = {false, true})
    void cardsAreCreatedListedShownAndMoved(boolean served) {
        Shell shell = Shell.on(data);
        try (Server server = served ? shell.serve() : null) {
            assertThat(shell.run("list").ok()).isEmpty();
            String id = shell.create(
                    "Rotate",
                    "the",
                    "keys",
                    "--status",
                    "ready",
                    "--priority",
                    "high",
                    "--board",
                    "ops",
                    "--agent",
                    "alpha",
                    "--notes",
                    "All of them",
                    "--labels",
                    "a,b");
            String line = id + "  ready     high    ops alpha  Rotate the keys\n";
            assertThat(shell.run("list").ok()).isEqualTo(line);
            assertThat(shell.run("list", "--status", "nonsense").ok()).isEmpty();
            assertThat(shell.run("show", id).ok()).isEqualTo(line + "All of them\n");
            assertThat(shell.run("show", id, "--json").ok())
                    .startsWith("{\n  \"card\": {\n    \"id\": ")
                    .contains("\"labels\": [\n      \"a\",");
            assertThat(shell.run("move", id, "--status", "done").ok()).startsWith(id + "  done      high");
            assertThat(shell.run("dispatch").ok())
                    .isEqualTo(
                            served
                                    ? "dispatch complete: started=0 failures=0\n"
                                    : "gateway unavailable; data dispatch only: promoted=0 blocked=0\n");
            assertThat(shell.run("dispatch", "--json").json().has("gatewayUnavailable"))
                    .isEqualTo(!served);

            shell.assertRefused(Refusal.Reason.INVALID_PARAMETER, "create", "x", "--priority", "p0");
            Shell.Result unknown = shell.run("show", "zzz", "--json");
            assertThat(unknown.failure()).contains("zzz");
            assertThat(unknown.json().at("/error/type").asString()).isEqualTo("cli_error");
        }
    }

    @Test
    void aDashboardsHistoryShowsWhoAllowedWhichBytes() {
        Shell shell = Shell.on(data);
        shell.run("call", "sessions.create", "{\"key\": \"agent:main:main\"}").ok();
        String html = "<p>Zo\u00eb</p>";
        shell.run("call", "board.widget.put", """
        {"sessionKey": "agent:main:main", "name": "count", "content": {"kind": "html", "html": "%s"},
         "declared": {"tools": ["workboard.stats"]}}""".formatted(html)).ok();
        shell.run(
                        "call",
                        "board.widget.grant",
                        "{\"sessionKey\": \"agent:main:main\", \"name\": \"count\", \"decision\": \"granted\"}")
                .ok();

        assertThat(shell.run("history", "agent:main:main").ok())
                .contains("WidgetPut", "WidgetGranted", "workboard.stats");
        String position = shell.run("history", "agent:main:main", "--json")
                .json()
                .get("events")
                .valueStream()
                .reduce((first, last) -> last)
                .orElseThrow()
                .get("position")
                .asString();
        assertThat(shell.run("history", "agent:main:main", "--source", position).ok())
                .isEqualTo(html);
        assertThat(shell.run("history", "agent:main:other").failure()).contains("never had a dashboard");
    }

    @Test
    void anAmbiguousPrefixIsRefused() {
        Shell shell = Shell.on(data);
        try (Server server = shell.serve()) {
            Set<Character> seen = new HashSet<>();
            char shared = Stream.generate(() -> shell.create("Card").charAt(0))
                    .filter(first -> !seen.add(first))
                    .findFirst()
                    .orElseThrow();
            shell.assertRefused(Refusal.Reason.AMBIGUOUS_ID, "show", String.valueOf(shared));
        }
    }

    @Test
    void aTitleCannotRestyleTheTerminalOrForgeALine() {
        assertThat(Shell.on(data).run("create", "@file \033[2J\nforged").ok()).endsWith("  @file \uFFFD[2J forged\n");
    }

    @Test
    void anExplicitTargetOrAWrongTokenNeverFallsBack() {
        String url;
        try (Server server = Shell.on(data, "WORKBOARD_TOKEN", "right").serve()) {
            url = server.url();
            assertThat(Shell.on(data).run("list").failure()).contains("WORKBOARD_TOKEN");
            Shell.on(data, "WORKBOARD_TOKEN", "wrong").assertRefused(RequestFault.TOKEN_INVALID, "dispatch");
            assertThat(Shell.on(data)
                            .run(
                                    "dispatch",
                                    "--url",
                                    url.replace("http", "ws"),
                                    "--token",
                                    "right",
                                    "--max-starts",
                                    "2")
                            .ok())
                    .startsWith("dispatch complete");
        }
        assertThat(Shell.on(data)
                        .run("dispatch", "--url", url, "--token", "right")
                        .failure())
                .contains("Cannot reach");
    }

    @Test
    void everyCommandHasHelpAndABadFlagExitsWithOne() {
        Shell shell = Shell.on(data);
        List<String> commands = Pattern.compile("(?m)^  ([a-z][a-z-]+) ")
                .matcher(shell.run("--help").ok())
                .results()
                .map(found -> found.group(1))
                .toList();
        assertThat(commands)
                .contains("serve", "list", "create", "show", "move", "dispatch")
                .allSatisfy(command -> {
                    assertThat(shell.run(command, "--help").ok()).startsWith("Usage: workboard " + command);
                    assertThat(shell.run(command, "--no-such-flag").exit()).isOne();
                });
        assertThat(shell.run("dispatch", "--max-starts", "0").failure()).contains("--max-starts");
    }

    @ParameterizedTest(name = "with a server: {0}")
    @ValueSource(booleans = {false, true})
    void anAgentKeyWorksThroughTheTools(boolean served) {
        Shell owner = Shell.on(data);
        try (Server server = served ? owner.serve() : null) {
            Shell agent = Shell.on(
                    data,
                    "WORKBOARD_URL",
                    served ? server.url() : "",
                    "WORKBOARD_TOKEN",
                    owner.run("keys", "create", "laptop", "--agent", "alpha")
                            .ok()
                            .strip());
            String parent = agent.create("Parent", "--status", "ready");
            String child = agent.create("Child");
            agent.run("link", parent, child).ok();
            assertThat(agent.run("explain", child).ok()).startsWith("parent_not_done: ");
            agent.assertRefused(Refusal.Reason.NOT_CLAIMED, "complete", parent);
            assertThat(agent.run("claim-next").ok())
                    .startsWith(parent + "  running")
                    .contains("\ntoken: ", "# Card");
            assertThat(agent.run("claim-next").ok()).startsWith("owner_busy: " + parent);
            agent.run("comment", parent, "Half", "way").ok();
            assertThat(agent.run("complete", parent, "--summary", "Done", "--proof", "make")
                            .ok())
                    .contains("done");
            agent.run("unlink", parent, child).ok();
            assertThat(agent.run("list").ok()).isEqualTo(owner.run("list").ok());
            assertThat(agent.run("stats").ok()).contains("todo=1 done=1");
            assertThat(agent.run("boards").ok()).isEqualTo("default  2 active  0 archived\n");
            assertThat(agent.run("keys", "list").failure()).contains("only tools");

            assertThat(owner.run("call", "boards.upsert", "{\"id\": \"ops\"}")
                            .json()
                            .at("/board/id")
                            .asString())
                    .isEqualTo("ops");
            assertThat(owner.run("call", "cards.list", "{").failure()).contains("not valid JSON");
            assertThat(owner.run("keys", "list").ok()).startsWith("laptop  agent alpha");
            owner.run("keys", "revoke", "laptop").ok();
            agent.assertRefused(RequestFault.TOKEN_INVALID, "list");
        }
    }

    @Test
    void statusNeedsNoServerAndLinkSaysWhatIsWrong() throws IOException {
        Shell shell = Shell.on(data, "WORKBOARD_AGENTS_ALPHA_COMMAND", "true");
        String card = shell.create("A");
        assertThat(shell.run("link", card).failure()).contains("PARENT and CHILD");
        int closed;
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            closed = socket.getLocalPort();
        }
        assertThat(shell.run("link", "ws://127.0.0.1:" + closed).failure()).contains("nothing answers there");
        assertThat(shell.run("status").ok())
                .containsPattern("server +not running\nlink +unlinked\ncommand runtime +alpha\n")
                .containsPattern("log head +1:[0-9a-f]{64}\nprojection lag +0 events");
    }
}
