package dev.workboard.openclaw;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.map;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Refusal.Reason;
import dev.workboard.server.testing.LinkedTest;
import dev.workboard.server.testing.TestServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class GatewayWorkerTest extends LinkedTest {
    private record Worker(String card, String session, String run) {}

    private Worker start(Object... card) {
        JsonNode started = server.call("cards.start", "id", server.create("Work", card));
        return new Worker(
                started.get("cardId").asString(),
                started.get("sessionKey").asString(),
                started.get("runId").asString());
    }

    private JsonNode awaitStatus(Worker worker, String status) {
        soon(() -> assertThat(server.card(worker.card).get("status").asString()).isEqualTo(status));
        return server.card(worker.card);
    }

    @Test
    void aWorkerGetsItsModelItsFolderAndTheToolsByTheirNamesThere(@TempDir Path checkout) {
        String card =
                server.create("Work", "agentId", "alpha", "workspace", map("kind", "dir", "path", checkout.toString()));
        JsonNode started = server.call("cards.start", "id", card, "provider", "local", "model", "scripted");
        JsonNode session = gateway.calls("sessions.create").get(0);
        assertThat(session.get("key").asString()).isEqualTo("agent:alpha:subagent:workboard-default-" + card);
        assertThat(session.get("model").asString()).isEqualTo("local/scripted");
        assertThat(session.get("cwd").asString()).isEqualTo(checkout.toString());
        JsonNode run = gateway.calls("agent").get(0);
        assertThat(run.get("idempotencyKey")).isEqualTo(started.get("runId"));
        assertThat(run.get("message").asString())
                .contains("wb-alpha__workboard_complete")
                .doesNotContain("$WORKBOARD_URL");

        String token = run.get("message").asString().replaceAll("(?s).*Claim token: (\\S+).*", "$1");
        server.tool(TOKEN, "alpha", "complete", "id", card, "token", token, "summary", "Done.")
                .ok();
        gateway.play("done", session.get("key").asString());
        soon(() -> assertThat(server.call("status").get("workers").asInt()).isZero());
        assertThat(server.card(card).get("status").asString()).isEqualTo("done");
    }

    @Test
    void eachEndingReachesItsCard() {
        Worker quits = start();
        Worker fails = start("agentId", "alpha");
        Worker hangs = start("agentId", "beta");
        assertThat(quits.session).startsWith("agent:main:");
        assertThat(gateway.calls("sessions.create")).noneMatch(params -> params.has("cwd") || params.has("model"));
        gateway.play("done", quits.session);
        gateway.play("failed", fails.session);
        server.call("cards.stop", "id", hangs.card);
        awaitStatus(quits, "review");
        assertThat(awaitStatus(fails, "blocked").at("/metadata/comments/0/body").asString())
                .contains("provider rejected");
        awaitStatus(hangs, "blocked");
        assertThat(gateway.calls("sessions.abort"))
                .singleElement()
                .matches(params -> params.get("runId").asString().equals(hangs.run));
    }

    @Test
    void aRefusedStartBlocksTheCardAndAnUnknownAgentsCardWaits() {
        gateway.refusals.put("sessions.create", "unknown provider");
        String card = server.create("Work");
        server.rpc(TOKEN, "cards.start", "id", card)
                .refused(Reason.START_FAILED)
                .naming("unknown provider");
        assertThat(server.card(card).get("status").asString()).isEqualTo("blocked");
        JsonNode hold = server.call(
                        "cards.explain", "id", server.create("Other", "agentId", "gamma", "status", "ready"))
                .at("/holds/0");
        assertThat(hold.get("reason").asString()).isEqualTo("no_runtime");
        assertThat(hold.get("message").asString()).contains("gamma");
    }

    @Test
    void runsOutliveThisServerAndOneThatEndedMeanwhileKeepsItsOutcome() {
        Worker ends = start("agentId", "alpha");
        Worker goesOn = start("agentId", "beta");
        server.close();
        gateway.play("done", ends.session);
        server = new TestServer(folder);
        awaitStatus(ends, "review");
        awaitStatus(goesOn, "running");
        assertThat(gateway.calls("sessions.abort")).isEmpty();
        server.call("cards.stop", "id", goesOn.card);
        assertThat(gateway.calls("sessions.abort")).hasSize(1);
        assertThat(gateway.calls("agent")).hasSize(2);
    }

    @Test
    void whatHappensWhileTheGatewayIsDownIsSettledWhenItIsBack() {
        Worker fails = start();
        Worker lost = start("agentId", "alpha");
        Worker stopped = start("agentId", "beta");
        gateway.goDown();
        awaitLink("down");
        gateway.play("failed", fails.session);
        ((ObjectNode) gateway.rows.get(lost.session)).put("hasActiveRun", false);
        server.call("cards.stop", "id", stopped.card);
        restart(Map.of());
        awaitStatus(fails, "running");

        gateway.reachable = true;
        awaitLink("connected");
        assertThat(gateway.calls("sessions.abort"))
                .singleElement()
                .matches(params -> params.get("runId").asString().equals(stopped.run));
        awaitStatus(fails, "blocked");
        server.skewMs.addAndGet(11_000);
        assertThat(awaitStatus(lost, "blocked").at("/metadata/comments/0/body").asString())
                .contains("no longer has the run");
    }

    @Test
    void anAgentWithACommandStaysOffTheGatewayUnlessItIsSentThere() {
        restart(Map.of("WORKBOARD_RUNTIME_COMMAND", "true", "WORKBOARD_AGENTS_BETA_GATEWAY", "true"));
        awaitLink("connected");
        assertThat(server.call("status").get("runtimes").toString())
                .isEqualTo("{\"command\":[\"*\"],\"gateway\":[\"beta\"]}");
        awaitStatus(start("agentId", "alpha"), "review");
        Worker there = start("agentId", "beta");
        assertThat(gateway.calls("agent"))
                .singleElement()
                .matches(params -> params.get("sessionKey").asString().equals(there.session));
    }

    @Test
    @Tag("slow")
    void endsOfRunsNudgeTheBoardsAutomationOnceAMinute() {
        server.call("boards.upsert", "id", "default", "automationJobId", "triage");
        gateway.play("done", start().session);
        soon(() -> assertThat(gateway.calls("cron.run"))
                .containsExactly(JsonMapper.shared().valueToTree(map("id", "triage", "mode", "if-enabled"))));
        for (String agent : List.of("alpha", "beta")) {
            Worker worker = start("agentId", agent);
            gateway.play("done", worker.session);
            awaitStatus(worker, "review");
        }
        await().during(Duration.ofMillis(1500))
                .until(() -> gateway.calls("cron.run").size() == 1);
        server.skewMs.addAndGet(60_000);
        soon(() -> assertThat(gateway.calls("cron.run")).hasSize(2));
    }
}
