package dev.workboard.workers.dispatch;

import static dev.workboard.protocol.testing.TestClient.TOKEN;
import static dev.workboard.testkit.JsonValues.each;
import static dev.workboard.testkit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.domain.Refusal.Reason;
import dev.workboard.server.testing.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class EngineRunTest extends EngineServerTest {
    @Test
    void aClaudeRunWhoseToolsDidNotConnectFailsAndSaysSo() throws IOException {
        Files.createFile(traces.resolve("no-tools"));

        assertThat(settled(ready("[idle]"), "blocked").toString()).contains("could not connect to Workboard's tools");
    }

    @Test
    void aRunIsTranscribedAndCountedAndShowsNoToken() throws IOException {
        String id = ready("Work");

        assertThat(settled(id, "done").get("usage"))
                .hasToString("{\"inputTokens\":1000,\"outputTokens\":100,\"costUsd\":0.01}");
        assertThat(outcomes(id)).containsExactly("completed");
        assertThat(server.call("cards.logs", "id", id, "transcripts", true).at("/runs/0/transcript"))
                .hasToString(
                        "[{\"kind\":\"tool\",\"title\":\"Bash\",\"text\":\"echo [redacted] [redacted]\",\"callId\":1}]");
        assertThat(trace(id + ".arguments").get(0)).contains("/mcp?tools=worker", "Bearer ${WORKBOARD_TOKEN}");
        assertThat(server.get("/metrics", TOKEN).text())
                .contains(
                        "workboard_runs_total{outcome=\"completed\"} 1.0",
                        "workboard_tokens_total{kind=\"input\"} 1000.0",
                        "workboard_cost_usd_total 0.01");
    }

    @Test
    void anAnswerResumesTheSessionWhichIsCountedOnceEvenAcrossARestart() throws IOException {
        String id = ready("[ask]", "agentId", "coder");
        JsonNode asking = settled(id, "blocked");
        assertThat(each(asking.at("/question/options"), "")).containsExactly("80", "443");
        assertThat(asking.get("metadata").has("failureCount")).isFalse();
        assertThat(server.call("inbox.read").at("/items/0/question/text").asString())
                .isEqualTo("Which port?");
        restart();

        String answer = "443. " + "Because. ".repeat(600).strip();
        server.call("cards.answer", "id", id, "answer", answer);
        assertThat(server.rpc(TOKEN, "cards.answer", "id", id, "answer", "80").text())
                .contains("no_question");

        assertThat(settled(id, "done").get("usage"))
                .hasToString("{\"inputTokens\":2000,\"outputTokens\":200,\"costUsd\":0.02}");
        assertThat(trace(id + ".arguments").get(1)).contains("--resume");
        assertThat(trace(id + ".prompt"))
                .contains("- coder asked: Which port? (options: 80 | 443)", "- gateway-owner answered: " + answer);
        assertThat(outcomes(id)).containsExactly("asked", "completed");
        assertThat(notifications()).containsExactly("question", "completed");
    }

    @Test
    void aSessionThatIsGoneIsBegunAfresh() throws IOException {
        String id = ready("[ask]");
        settled(id, "blocked");
        Files.createFile(traces.resolve("forgotten"));
        server.call("cards.answer", "id", id, "answer", "443");

        assertThat(settled(id, "done").at("/usage/costUsd").asDouble()).isEqualTo(0.02);
        assertThat(trace(id + ".arguments"))
                .extracting(line -> line.contains("--resume"))
                .containsExactly(false, true, false);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            idle    | review  | no_result   | without completing
            release | review  | handed_over | Started a worker
            fail    | blocked | failed      | The request was too long.
            broken  | blocked | failed      | printed no result
            endless | blocked | failed      | output did not end
            long    | done    | completed   | a line of 95 MiB
            absurd  | done    | completed   | negative or absurd
            """)
    @Tag("slow")
    void eachEndIsToldTruly(String behaviour, String status, String outcome, String words) {
        String id = ready("[" + behaviour + "]");

        assertThat(settled(id, status).at("/metadata/workerLogs").toString()).contains(words);
        assertThat(outcomes(id)).containsExactly(outcome);
        assertThat(server.call("usage.read").at("/total/costUsd").asDouble(0)).isBetween(0.0, 0.01);
    }

    @Test
    void theClaimIsRenewedWhileTheAgentShowsLifeAndARestartIsNoFailure() {
        String id = ready("[talk]");
        await().until(() -> server.card(id).at("/execution/engine").asString("").equals("claude"));
        long first = server.card(id).at("/metadata/claim/expiresAt").asLong();
        server.skewMs.addAndGet(61_000);
        await().until(() -> server.card(id).at("/metadata/claim/expiresAt").asLong() > first + 60_000);

        restart();
        await().untilAsserted(() -> assertThat(outcomes(id)).containsExactly("interrupted", "running"));
        assertThat(server.card(id).get("metadata").has("failureCount")).isFalse();
    }

    @Test
    void aReloadBringsNewAgentsAndEndsNoRunAndAFaultyFileChangesNothing() throws IOException {
        String running = ready("[talk]");
        await().untilAsserted(() -> assertThat(outcomes(running)).containsExactly("running"));
        Files.writeString(
                server.folder.settings(),
                "bind: localhost\nagents:\n  lost:\n    engine: codex\n    command: /no/such/program\n");
        assertThat(each(server.call("settings.reload").get("needsRestart"), "")).containsExactly("bind");
        Files.writeString(server.folder.settings(), "agents:\n  lost:\n    model: m\n    engine: cloud\n");
        server.rpc(TOKEN, "settings.reload").refused(Reason.INVALID_SETTINGS).naming("claude, codex, acp", "line 4");

        String lost = ready("Work", "agentId", "lost");
        await().untilAsserted(() -> assertThat(
                        server.card(lost).at("/metadata/attempts/0/error").asString(""))
                .contains("/no/such/program", "workboard doctor"));
        assertThat(outcomes(running)).containsExactly("running");
    }

    @Test
    void aChosenProviderBorrowsOnlyAnEngineThatTheSettingsName() throws IOException {
        server.close();
        Files.writeString(
                server.folder.settings(),
                "agents:\n  coder:\n    engine: claude\n    command: [sh, "
                        + Path.of("src/test/resources/claude.sh").toAbsolutePath() + "]\n");
        server = new TestServer(folder, Map.of("TRACES", traces.toString()));
        String id = server.create("Work");

        assertThat(server.rpc(TOKEN, "cards.start", "id", id, "provider", "openai")
                        .text())
                .contains("no_runtime");
        server.call("cards.start", "id", id, "provider", "anthropic");
        assertThat(settled(id, "done").at("/execution/engine").asString()).isEqualTo("claude");
    }
}
