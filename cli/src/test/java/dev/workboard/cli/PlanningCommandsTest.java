package dev.workboard.cli;

import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.workboard.server.Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

class PlanningCommandsTest {
    @TempDir
    Path folder;

    private Shell shell;

    @BeforeEach
    void openShell() {
        shell = Shell.on(folder);
    }

    private String valueOf(String card, String pointer) {
        return shell.run("call", "cards.get", "{\"id\": \"" + card + "\"}")
                .json()
                .get("card")
                .at(pointer)
                .asString("");
    }

    @Test
    void aCardGoesThroughItsWholeLifeByShortIds() {
        String epic = shell.create("Epic");
        String first = shell.create("First", "--part-of", epic);
        String second = shell.create(
                "Second",
                "--part-of",
                epic,
                "--parent",
                first,
                "--workspace",
                folder.toString(),
                "--at",
                "14 Mar 2099");
        assertThat(shell.run("explain", second, "--admin").ok()).contains("parent_not_done", "scheduled");
        assertThat(valueOf(second, "/metadata/automation/workspace/path")).isEqualTo(folder.toString());

        shell.run("edit", first, "--title", "Renamed", "--labels", "a,b").ok();
        shell.run("assign", first, "alpha").ok();
        shell.run("promote", first).ok();
        assertThat(shell.run("claim-next", "--agent", "alpha").ok()).contains("Renamed");
        shell.run("comment", first, "Mind the cache.").ok();
        assertThat(shell.run("heartbeat", first).ok()).contains("Mind the cache.");
        assertThat(shell.run("release", first).ok()).contains("ready");
        shell.run("block", first, "No", "access.").ok();
        assertThat(shell.run("show", first).ok()).contains("No access.");
        assertThat(shell.run("unblock", first).ok()).contains("todo");
        shell.run("assign", first).ok();
        assertThat(valueOf(first, "/agentId")).isEmpty();
        shell.run("edit", second, "--part-of", "").ok();
        shell.run("archive", second).ok();
        assertThat(shell.run("list").ok()).doesNotContain("Second");
        shell.run("complete", first, "--summary", "Did it.").ok();

        assertThat(valueOf(epic, "/status")).isEqualTo("done");
    }

    @Test
    void aScheduleIsSetListedAndDeleted() {
        shell.run("schedules", "set", "report", "Write", "it", "--cron", "0 9 * * 1", "--time-zone", "Asia/Tokyo")
                .ok();

        assertThat(shell.run("schedules", "list").ok())
                .contains("Write it")
                .containsPattern("(Mon [\\d-]+ 09:00.*){3}");
        shell.run("schedules", "delete", "report").ok();
        assertThat(shell.run("schedules", "delete", "report").failure()).contains("report");
    }

    @Test
    void aWriteThatWasMadeWithNoServerIsSentOnceAndARebuildSendsNothing() throws IOException {
        List<String> titles = new CopyOnWriteArrayList<>();
        HttpServer endpoint = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        endpoint.createContext("/", exchange -> {
            titles.add(JsonMapper.shared()
                    .readTree(exchange.getRequestBody())
                    .at("/data/title")
                    .asString());
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        endpoint.start();
        try {
            Files.writeString(
                    folder.resolve("workboard.yaml"),
                    "webhooks: {team: {url: 'http://127.0.0.1:"
                            + endpoint.getAddress().getPort() + "', secret: whsec_dGhlIHRlc3Qncw==}}");
            for (String title : List.of("First", "Second")) {
                shell.create(title);
                try (Server server = shell.serve()) {
                    await().until(() -> titles.contains(title));
                    await().until(() -> shell.run("webhooks", "test", "team").exit() == 0);
                }
                shell.run("rebuild").ok();
            }
            assertThat(titles).filteredOn(title -> !title.contains("sample")).containsExactly("First", "Second");
        } finally {
            endpoint.stop(0);
        }
    }

    @Test
    @Tag("slow")
    void aPlanIsChangedOnceAndThenFollowedToItsEnd(@TempDir Path outside) throws IOException {
        Path worker = Files.writeString(outside.resolve("worker.sh"), """
                [ "$WORKBOARD_ROLE" = plan ] || exec curl -s --noproxy '*' -H "Authorization: Bearer $WORKBOARD_TOKEN" "$WORKBOARD_URL/tools/invoke" \\
                  -d '{"tool": "workboard_complete", "args": {"id": "'$WORKBOARD_CARD_ID'", "token": "'$WORKBOARD_CLAIM_TOKEN'", "summary": "Did it."}}'
                grep -q 'Test it too' && more=', {"title": "Test", "after": [1]}'
                curl -s --noproxy '*' -H "Authorization: Bearer $WORKBOARD_TOKEN" "$WORKBOARD_URL/tools/invoke" \\
                  -d '{"tool": "workboard_decompose", "args": {"id": "'$WORKBOARD_CARD_ID'", "token": "'$WORKBOARD_CLAIM_TOKEN'", "children": [{"title": "Build"}'"$more"']}}'
                """);
        Files.writeString(folder.resolve("workboard.yaml"), "runtime: {command: [sh, " + worker + "]}");
        shell.run(
                        "call",
                        "boards.upsert",
                        "{\"id\": \"work\", \"orchestration\": {\"autoDispatch\": true, \"autoPromote\": true}}")
                .ok();

        assertThat(shell.pipe("Test it too.\ny\n", "run", "--plan", "Ship it").ok())
                .containsSubsequence("1. Build", "1. Build", "2. Test (after 1)", "[Test]");
        assertThat(shell.run("list", "--status", "done").ok()).hasLineCount(3);
        assertThat(shell.run("list").ok()).hasLineCount(3);

        String unanswered = shell.run("run", "--plan", "Drop it").failure();
        String card = unanswered.replaceFirst("(?s).*workboard follow (\\w+).*", "$1");
        assertThat(shell.pipe("n\n", "follow", card).failure()).contains("turned down");
        assertThat(shell.run("list").ok()).hasLineCount(3);
    }
}
