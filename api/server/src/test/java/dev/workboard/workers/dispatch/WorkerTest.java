package dev.workboard.workers.dispatch;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.delivery.git.Git;
import dev.workboard.domain.Json;
import dev.workboard.domain.Refusal.Reason;
import dev.workboard.server.testing.Peer;
import dev.workboard.server.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Real worker processes. */
class WorkerTest {
    @TempDir
    Path folder;

    private Workers workers;
    private TestServer server;

    @BeforeEach
    void start() throws IOException {
        folder = folder.toRealPath();
        workers = new Workers(Files.createDirectory(folder.resolve("traces")));
        server = new TestServer(
                folder.resolve("data"),
                workers.settings(
                        "WORKBOARD_AGENTS_BROKEN_COMMAND",
                        "/no/such/program",
                        "WORKBOARD_DATABASE_PASSWORD",
                        "secret",
                        "CLAUDECODE",
                        "1",
                        "COPY_OF_TOKEN",
                        "Bearer " + TOKEN,
                        "WORKBOARD_AGENTS_JAILED_CONFINED",
                        "true",
                        "WORKBOARD_AGENTS_JAILED_WORKSPACE",
                        Files.createDirectory(folder.resolve("jailed")).toString(),
                        "WORKBOARD_AGENTS_FREE_WORKSPACE",
                        Files.createDirectory(folder.resolve("free")).toString()));
    }

    @AfterEach
    void stop() {
        server.close();
    }

    private String started(String title, Object... params) {
        String id = server.create(title, params);
        server.call("cards.start", "id", id);
        return id;
    }

    /** The card once its run's end is recorded. */
    private JsonNode ended(String id) {
        await().until(() -> sessionOf(id)
                .filter(session -> !session.get("run").asString().equals("active"))
                .isPresent());
        return server.card(id);
    }

    private Optional<JsonNode> sessionOf(String id) {
        return server.post("/rpc/sessions.list", TOKEN, "")
                .ok()
                .get("sessions")
                .valueStream()
                .filter(session -> session.get("key").asString().endsWith(id))
                .findFirst();
    }

    private static String summary(JsonNode card) {
        return String.join(
                " ",
                card.get("status").asString(),
                card.at("/execution/status").asString("-"),
                String.join(",", each(card.at("/metadata/attempts"), "/status")),
                "failures=" + card.at("/metadata/failureCount").asInt(0),
                card.get("metadata").has("claim") ? "claimed" : "free");
    }

    private String output(String id) {
        return server.call("cards.logs", "id", id).at("/runs/0/output").asString();
    }

    @Test
    void aWorkerCompletesItsCardWithAKeyThatEndsWithTheRun() {
        String id = server.create(
                "complete $(touch pwned)",
                "agentId",
                "Code Bot",
                "boardId",
                "a.b",
                "status",
                "ready",
                "notes",
                "The notes.");
        JsonNode run = server.call("cards.dispatch").at("/started/0");
        assertThat(run.get("sessionKey").asString()).isEqualTo("agent:code-bot:subagent:workboard-a-b-" + id);
        JsonNode card = ended(id);
        assertThat(summary(card)).isEqualTo("done done succeeded failures=0 free");
        assertThat(card.at("/metadata/attempts/0/id"))
                .isEqualTo(run.get("runId"))
                .isEqualTo(card.at("/metadata/automation/launch/acceptedRunId"));
        assertThat(output(id)).as("it was left to finish").isEqualTo("wound down\n");

        Map<String, String> environment = workers.trace(id, "env").stream()
                .filter(line -> line.contains("="))
                .collect(Collectors.toMap(
                        line -> line.substring(0, line.indexOf('=')), line -> line.substring(line.indexOf('=') + 1)));
        assertThat(environment)
                .containsEntry("WORKBOARD_CARD_ID", id)
                .doesNotContainKeys("WORKBOARD_DATABASE_PASSWORD", "COPY_OF_TOKEN", "WORKBOARD_RUNTIME_COMMAND");
        assertThat(String.join("\n", workers.trace(id, "prompt")))
                .contains(id, environment.get("WORKBOARD_CLAIM_TOKEN"), "workboard_heartbeat", "proofId", "The notes.");
        assertThat(server.tool(environment.get("WORKBOARD_TOKEN"), null, "list").status())
                .isEqualTo(401);
        await().untilAsserted(() -> assertThat(Path.of(workers.trace(id, "pwd").get(0)))
                .as("an empty scratch folder")
                .doesNotExist());
    }

    @Test
    void aCleanExitWithoutCompletingGoesToReviewAndHoldsItsAgentBack() {
        JsonNode card = ended(started("quit", "agentId", "free"));
        assertThat(summary(card)).isEqualTo("review review succeeded failures=0 free");
        assertThat(each(card.at("/metadata/workerLogs"), "/level")).containsExactly("info", "warning");
        assertThat(workers.trace(card.get("id").asString(), "pwd")).containsExactly(folder + "/free");
        server.create("quit", "agentId", "free", "status", "ready");
        assertThat(each(server.call("cards.dispatch").get("skipped"), "/reason"))
                .containsExactly("owner_busy");
    }

    @Test
    void aFailingWorkerFailsItsCard() {
        String id = started("fail");
        assertThat(summary(ended(id))).isEqualTo("blocked blocked blocked failures=1 free");
        assertThat(server.card(id).at("/metadata/attempts/0/error").asString()).contains("status 3");
        assertThat(output(id)).isEqualTo("it broke\n");
    }

    @Test
    void aRunThatNoLongerHoldsItsCardLeavesItAlone() {
        assertThat(summary(ended(started("release")))).isEqualTo("backlog idle stopped failures=0 free");
    }

    @Test
    void aWorkerThatCannotStartBlocksItsCardAndThePassGoesOn() {
        String broken = server.create("complete", "agentId", "broken", "status", "ready", "priority", "urgent");
        String fine = server.create("quit", "status", "ready");
        JsonNode pass = server.call("cards.dispatchWithOptions", "maxStarts", 1);
        assertThat(pass.at("/startFailures/0/error").asString()).contains("/no/such/program");
        assertThat(each(pass.get("started"), "/cardId")).containsExactly(fine);
        JsonNode card = server.card(broken);
        assertThat(summary(card)).isEqualTo("blocked - blocked failures=1 free");
        assertThat(card.at("/metadata/automation/launch/phase").asString()).isEqualTo("failed");
        assertThat(card.has("sessionKey") || card.has("runId")).isFalse();
        assertThat(each(card.at("/metadata/workerLogs"), "/level")).containsExactly("error");
    }

    @Test
    void aFloodOfOutputIsBoundedAndMasked() {
        String id = started("flood");
        ended(id);
        assertThat(server.call("cards.logs", "id", id).at("/runs/0/truncated").asBoolean())
                .isTrue();
        assertThat(output(id)).hasSizeBetween(512 * 1024, 1024 * 1024).endsWith("the end\n");
        assertThat(output(id).lines().skip(1).limit(10_000)).containsOnly("token [redacted] key [redacted]");
    }

    @Test
    @Tag("slow")
    void stopTimeOutLapseReclaimAndDeleteEachEndTheWholeTree() {
        Map<String, String> ids = Stream.of("stop", "timeout", "lapse", "reclaim", "delete", "moved")
                .collect(Collectors.toMap(
                        how -> how,
                        how -> started(
                                "hang", "agentId", how, "maxRuntimeSeconds", how.equals("timeout") ? 600 : null)));
        List<ProcessHandle> processes =
                ids.values().stream().flatMap(id -> workers.tree(id).stream()).toList();
        List<ProcessHandle> stopped = workers.tree(ids.get("stop"));
        server.call("cards.reclaim", "id", ids.get("reclaim"));
        server.call("cards.delete", "id", ids.get("delete"));
        server.call("cards.move", "id", ids.get("moved"), "status", "review");
        server.call(
                "cards.bulk",
                "ids",
                List.of(ids.get("lapse"), ids.get("moved")),
                "metadata",
                map("claim", map("expiresAt", 1)));
        server.skewMs.set(601_000);
        server.call("cards.stop", "id", ids.get("stop"));
        assertThat(stopped).as("stop answers when the worker is gone").allMatch(Workers::gone);

        for (String how : List.of("stop", "timeout", "lapse")) {
            assertThat(summary(ended(ids.get(how)))).as(how).isEqualTo("blocked blocked blocked failures=1 free");
        }
        assertThat(summary(ended(ids.get("reclaim")))).isEqualTo("ready - stopped failures=0 free");
        assertThat(summary(ended(ids.get("moved")))).startsWith("review ").endsWith("free");
        await().until(() -> processes.stream().allMatch(Workers::gone));
    }

    @Test
    @Tag("slow")
    void stoppingTheServerEndsItsWorkersAndFailsTheirCards() {
        String id = started("hang");
        List<ProcessHandle> tree = workers.tree(id);
        server.close();
        assertThat(tree).allMatch(Workers::gone);
        server = new TestServer(folder.resolve("data"));
        assertThat(server.card(id).at("/metadata/attempts/0/error").asString()).contains("stopped");
    }

    @Test
    void aDiamondFinishesByItselfAndEachCardStartsOnce() {
        String top = server.create("complete top", "status", "ready");
        String left = server.create("complete left", "parents", top, "agentId", "a");
        String right = server.create("complete right", "parents", top, "agentId", "b");
        String bottom = server.create("complete bottom", "parents", List.of(left, right));
        String later = server.create("complete later", "scheduledAt", System.currentTimeMillis() + 60_000);
        server.call("boards.upsert", "id", "default", "orchestration", map("autoDispatch", true, "maxRunning", 1));
        ended(bottom);
        assertThat(server.card(later).get("status").asString()).isEqualTo("scheduled");
        server.skewMs.set(60_000);
        for (String id : List.of(top, left, right, bottom, later)) {
            assertThat(summary(ended(id))).isEqualTo("done done succeeded failures=0 free");
            assertThat(workers.trace(id, "starts")).hasSize(1);
        }
        assertThat(server.card(right).get("startedAt").asLong())
                .as("one at a time")
                .isGreaterThanOrEqualTo(server.card(left).get("completedAt").asLong());
    }

    @Test
    @Tag("slow")
    void aWorktreeGoesOnlyIfNothingWouldBeLost() throws IOException {
        Git source = new Git(Files.createDirectory(folder.resolve("repository")));
        source.run("init", "-b", "main");
        source.run(
                "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--allow-empty", "-m", "start");
        Map<String, Object> workspace =
                map("kind", "worktree", "path", source.folder().toString(), "branch", "main");

        String clean = started("quit", "workspace", workspace);
        await().untilAsserted(() -> assertThat(ended(clean).at("/metadata/automation/workspace"))
                .isEqualTo(Json.MAPPER.valueToTree(workspace)));
        assertThat(Path.of(workers.trace(clean, "pwd").get(0)))
                .hasFileName("wb-" + clean)
                .doesNotExist();

        for (String work : List.of("edit", "commit", "detach")) {
            String id = started(work, "workspace", workspace);
            ended(id);
            server.call("cards.move", "id", id, "status", "todo");
            server.call("cards.start", "id", id); // takes the same worktree up again
            JsonNode kept = ended(id).at("/metadata/automation/workspace");
            assertThat(Path.of(kept.get("path").asString()))
                    .hasFileName("wb-" + id)
                    .isDirectory();
            assertThat(kept.get("sourcePath").asString())
                    .isEqualTo(source.folder().toString());
        }
        assertThat(server.rpc(
                                TOKEN,
                                "cards.start",
                                "id",
                                server.create(
                                        "quit",
                                        "workspace",
                                        map(
                                                "kind",
                                                "worktree",
                                                "path",
                                                source.folder().toString(),
                                                "branch",
                                                "--help")))
                        .status())
                .isEqualTo(400);
        assertThat(source.run("branch", "--list", "wb-*")).hasLineCount(3);
    }

    @Test
    void aRestrictedCardStartsOnlyInItsAgentsWorkspaceOnAConfinedRuntime() {
        try (Peer writer = server.connectForReasons("operator.write")) {
            BiFunction<String, String, String> create = (agent, path) -> writer.call(
                            "workboard.cards.create",
                            map(
                                    "title",
                                    "quit",
                                    "status",
                                    "ready",
                                    "agentId",
                                    agent,
                                    "workspace",
                                    map("kind", "worktree", "path", folder + path)))
                    .at("/payload/card/id")
                    .asString();
            List<String> refused = List.of(
                    create.apply("jailed", "/jailed/below"),
                    create.apply("jailed", "/free"),
                    create.apply("free", "/free"));
            String allowed = create.apply("jailed", "/jailed");
            JsonNode pass = server.call("cards.dispatch");
            assertThat(each(pass.get("started"), "/cardId")).containsExactly(allowed);
            assertThat(each(pass.get("startFailures"), "/cardId")).isEqualTo(refused);
            assertThat(refused).allMatch(id -> server.card(id).get("events").size() == 1, "untouched");
            assertThat(each(server.call("cards.explain", "id", refused.get(2)).get("holds"), "/reason"))
                    .containsExactly("workspace");
            assertThat(ended(allowed).at("/metadata/automation/workspace/kind").asString())
                    .isEqualTo("dir");

            String admins = server.create("quit", "workspace", map("kind", "dir", "path", folder.toString()));
            Peer.refusal(writer.call("workboard.cards.start", map("id", admins)))
                    .refused(Reason.WORKSPACE)
                    .naming("admin");
        }
    }

    @Test
    @Tag("slow")
    void aWorkerThatOutlivesItsClaimCanStillBeStopped() {
        String id = started("hang");
        List<ProcessHandle> tree = workers.tree(id);
        server.call("cards.move", "id", id, "status", "done");
        assertThat(server.call("cards.stop", "id", id).at("/card/status").asString())
                .isEqualTo("done");
        assertThat(tree).allMatch(Workers::gone);
    }

    @Test
    void aCardThatIsHandedBackAgainAndAgainGetsARest() {
        String id = server.create("bounce", "status", "ready");
        server.call("boards.upsert", "id", "default", "orchestration", map("autoDispatch", true));
        await().until(() -> each(server.call("cards.explain", "id", id).get("holds"), "/reason")
                .equals(List.of("retry_budget")));
        assertThat(server.card(id).at("/metadata/attempts")).hasSize(5);
    }
}
