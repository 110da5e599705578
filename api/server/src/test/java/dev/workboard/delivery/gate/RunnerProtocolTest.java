package dev.workboard.delivery.gate;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.JsonValues.map;
import static dev.workboard.testkit.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.GitSettings;
import dev.workboard.delivery.git.Packs;
import dev.workboard.domain.Refusal.Reason;
import dev.workboard.protocol.AllOperations;
import dev.workboard.protocol.catalog.Operation;
import dev.workboard.protocol.testing.Reply;
import dev.workboard.server.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Plays a runner call by call. */
@Tag("both-databases")
class RunnerProtocolTest extends GatedServerTest {
    private String key;
    private long sequence;

    @BeforeEach
    void admitRunner() {
        key = server.call("keys.create", "name", "box", "runner", true, "agents", "coder")
                .get("token")
                .asString();
    }

    private JsonNode sync(String instance, int waitSeconds, Object... runs) {
        return server.rpc(
                        key,
                        "runners.sync",
                        "instance",
                        instance,
                        "sequence",
                        sequence++,
                        "slots",
                        1,
                        "waitSeconds",
                        waitSeconds,
                        "agents",
                        List.of(map("id", "coder", "engine", "claude"), map("id", "uninvited")),
                        "runs",
                        List.of(runs))
                .ok();
    }

    private JsonNode started(String instance) {
        return await().until(() -> sync(instance, 1).path("start").path(0), JsonNode::isObject);
    }

    private String ready() {
        return server.create("Work", "status", "ready", "agentId", "coder");
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }

    private void restart() throws IOException {
        server.close();
        server = new TestServer(folder, app.configure(folder, app.checkout));
    }

    private Reply asWorker(JsonNode start, String tool) {
        return server.tool(
                start.get("token").asString(),
                "coder",
                tool,
                "id",
                start.get("cardId").asString(),
                "token",
                start.get("claimToken").asString());
    }

    private Reply put(JsonNode start, String instance, String commit, String revisions) throws IOException {
        Path pack = outside.resolve("change.pack");
        BareRepository copy =
                BareRepository.open(outside.resolve("copy.git"), GitSettings.verbatim(System.getenv(), ""), null);
        app.git.run("push", "--quiet", "--force", "--all", copy.folder.toString());
        new Packs(copy)
                .write(pack, List.of(revisions), List.of(start.at("/code/base").asString()));
        return server.rpc(
                key,
                "runners.putChange",
                "instance",
                instance,
                "runId",
                start.get("runId").asString(),
                "commit",
                commit,
                "size",
                Files.size(pack),
                "data",
                Base64.getEncoder().encodeToString(Files.readAllBytes(pack)));
    }

    @Test
    @Tag("slow")
    void anEnginesReviewKeyOnlyReadsAndItsRunnerReportsTheVerdict() throws IOException {
        policy("review", "any", "reviewer", "coder");
        String id = work("Work", "touch work", "agentId", "author");
        JsonNode start = started("one");

        asWorker(start, "diff").ok();
        for (String tool : List.of("approve", "release", "heartbeat")) {
            assertThat(asWorker(start, tool).text()).as(tool).contains("can only read");
        }
        sync(
                "one",
                0,
                map("runId", start.get("runId").asString(), "review", map("approves", true, "comment", "Good.")));

        assertThat(each(landed(id).at("/change/approvals"), "/comment")).containsExactly("Good.");
    }

    @Test
    @Tag("slow")
    void outputAndUsageCountOnceThroughRepeatsGapsAndARestart() throws IOException {
        String id = ready();
        assertThat(explanation(id)).contains("none that has it for this board is online");
        JsonNode start = started("one");
        String run = start.get("runId").asString();
        assertThat(start.toString()).doesNotContain("coder.sh");
        Map<String, Object> first = map(
                "runId",
                run,
                "offset",
                0,
                "output",
                base64("one "),
                "session",
                "s1",
                "usage",
                map("inputTokens", 10, "outputTokens", 1));
        sync("one", 0, first);
        sync("one", 0, first);
        restart();
        asWorker(start, "heartbeat").ok();
        sync(
                "one",
                0,
                map(
                        "runId",
                        run,
                        "offset",
                        0,
                        "output",
                        base64("one two"),
                        "session",
                        "s1",
                        "usage",
                        map("inputTokens", 30, "outputTokens", 3)));
        sync("one", 0, map("runId", run, "offset", 107, "output", base64("three")));
        restart();
        sync("one", 0, map("runId", run, "offset", 107, "output", base64("three four")));

        assertThat(server.call("cards.logs", "id", id).at("/runs/0/output").asString())
                .isEqualTo("one two\n[100 bytes of output are not kept here.]\nthree four");
        assertThat(server.card(id).at("/usage/inputTokens").asInt()).isEqualTo(30);
        assertThat(server.card(id).at("/metadata/attempts")).hasSize(1);
    }

    @Test
    @Tag("slow")
    void theRunOfALostRunnerStartsElsewhereAndTheOldOneCannotWrite() throws IOException {
        String id = ready();
        JsonNode old = started("one");
        sync("one", 0, map("runId", old.get("runId").asString()));
        server.skewMs.addAndGet(61_000);

        assertThat(started("two").get("cardId").asString()).isEqualTo(id);
        assertThat(asWorker(old, "complete").status()).isEqualTo(401);
        put(old, "one", "0".repeat(40), "main").refused(Reason.RUN_NOT_FOUND);
        assertThat(sync("one", 0, map("runId", old.get("runId").asString(), "output", base64("late")))
                        .get("forget"))
                .containsExactly(old.get("runId"));
        assertThat(server.call("cards.logs", "id", id).toString()).doesNotContain("late");
        assertThat(server.card(id).get("metadata").has("failureCount")).isFalse();
    }

    @Test
    void workThatWasSubmittedAndNeverArrivedDoesNotLandEmpty() {
        String id = ready();
        JsonNode start = started("one");
        asWorker(start, "complete").ok();
        server.call("keys.revoke", "name", "box");

        assertThat(awaitCard(id, "/change/returns/0/reason", "never arrived from the runner box")
                        .get("status")
                        .asString())
                .isNotEqualTo("done");
    }

    @Test
    @Tag("slow")
    void onlyOneCommitOnTheRunsBaseIsTakenAndOnlyFromItsRunner() throws IOException {
        String id = ready();
        JsonNode start = started("one");
        String run = start.get("runId").asString();
        app.git.run("switch", "--quiet", "-c", "side");
        app.commit("first", "1");
        app.commit("second", "2");
        String first = app.git.run("rev-parse", "side~1");
        String second = app.git.run("rev-parse", "side");

        server.rpc(key, "runners.readCode", "instance", "two", "runId", run).refused(Reason.RUN_NOT_FOUND);
        put(start, "one", second, second).refused(Reason.CHANGE_REFUSED).naming("one commit");
        put(start, "one", first, second).refused(Reason.CHANGE_REFUSED).naming("objects");
        server.rpc(
                        key,
                        "runners.putChange",
                        "instance",
                        "one",
                        "runId",
                        run,
                        "commit",
                        first,
                        "size",
                        257 << 20,
                        "data",
                        "AA==")
                .refused(Reason.CHANGE_REFUSED)
                .naming("256 MiB");
        server.rpc(
                        key,
                        "runners.putChange",
                        "instance",
                        "one",
                        "runId",
                        run,
                        "commit",
                        first,
                        "size",
                        1,
                        "data",
                        "AA==")
                .refused(Reason.CHANGE_REFUSED)
                .naming("unsound");
        assertThat(put(start, "one", first, first).ok().get("taken").asBoolean())
                .isTrue();
        sync("one", 0, map("runId", run, "ending", map()));

        landed(id);
        assertThat(app.git.run("ls-tree", "--name-only", "main"))
                .contains("first")
                .doesNotContain("second");
    }

    @Test
    void aRunnersKeyCanDoNothingElseAndNoOtherKeyIsARunner() {
        String elsewhere = server.create("Elsewhere", "boardId", "other");
        server.create("Not for this key", "status", "backlog", "agentId", "uninvited");
        ready();
        JsonNode start = started("one");

        assertThat(AllOperations.DECLARED.methods())
                .filteredOn(method -> method.keys() != Operation.Keys.RUNNER)
                .allSatisfy(method -> assertThat(
                                server.post("/rpc/" + method.name(), key, "{}").status())
                        .isEqualTo(403));
        assertThat(server.tool(key, "coder", "list").status()).isEqualTo(403);
        assertThat(server.rpc(TOKEN, "runners.sync", "instance", "one", "sequence", 9, "slots", 1)
                        .status())
                .isEqualTo(403);
        assertThat(server.tool(start.get("token").asString(), "coder", "read", "id", elsewhere)
                        .text())
                .contains("card_not_found");
        assertThat(each(server.call("runners.list").at("/runners/0/agents"), "/id"))
                .containsExactly("coder");
    }

    @Test
    void aSteeredRunIsStoppedAndResumedInItsSessionAndADrainedRunnerIsToldSo() {
        String id = ready();
        String run = started("one").get("runId").asString();
        Map<String, Object> running = map("runId", run, "session", "talk-1");
        sync("one", 0, running);

        server.call("cards.steer", "id", id, "message", "Use tabs.");
        await().until(() -> each(sync("one", 1, running).get("stop"), "").contains(run));
        sync(
                "one",
                0,
                map("runId", run, "session", "talk-1", "ending", map("outcome", "aborted", "failure", "Stopped.")));

        JsonNode next = started("one");
        assertThat(next.get("resumedSession").asString()).isEqualTo("talk-1");
        assertThat(next.get("prompt").asString()).contains("Use tabs.");
        server.call("runners.drain", "name", "box");
        assertThat(sync("one", 0).get("drain").asBoolean()).isTrue();
        assertThat(server.call("runners.list").at("/runners/0/state").asString())
                .isEqualTo("draining");
    }
}
