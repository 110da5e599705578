package dev.workboard.workers.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.workboard.command.dispatch.Interruption;
import dev.workboard.domain.card.RunEvent;
import dev.workboard.domain.card.Usage;
import dev.workboard.node.config.EngineName;
import dev.workboard.workers.engine.RunReport.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.json.JsonMapper;

/** Each engine reads output in the shape that its agent was seen to print. */
class EnginesTest implements RunReport, AgentProcess {
    @TempDir
    Path home;

    private final List<String> transcript = new ArrayList<>();
    private final List<String> sent = new ArrayList<>();
    private final List<Review> reviews = new ArrayList<>();
    private boolean reviewing;
    private String session;
    private String model;
    private Usage usage;

    private Engine start(EngineName name, String resumed) {
        Engine engine = Engine.of(
                name,
                new Assignment(
                        List.of("agent"),
                        Confinement.NONE,
                        home,
                        Map.of("HOME", home.toString(), "WORKBOARD_TOKEN", "the-key"),
                        "http://127.0.0.1:1/mcp",
                        "Do it.",
                        null,
                        resumed,
                        Usage.NONE,
                        null,
                        reviewing),
                this);
        engine.begin(this);
        assertThat(engine.commandLine().toString()).doesNotContain("the-key");
        return engine;
    }

    private static RunResult play(Engine engine, String output) {
        output.lines()
                .forEach(line -> assertThat(engine.read(JsonMapper.shared().readTree(line)))
                        .as(line)
                        .isTrue());
        return engine.conclude().orElse(null);
    }

    @Test
    void aVerdictIsASuccessfulCallOfWorkboardsOwnTool() {
        reviewing = true;
        play(start(EngineName.CLAUDE, null), """
    {"type":"assistant","message":{"content":[{"type":"tool_use","id":"1","name":"mcp__other__workboard_approve","input":{}},{"type":"tool_use","id":"2","name":"mcp__workboard__workboard_approve","input":{}},{"type":"tool_use","id":"3","name":"mcp__workboard__workboard_request_changes","input":{"comment":"Claude"}}]}}
    {"type":"user","message":{"content":[{"tool_use_id":"1"},{"tool_use_id":"2","is_error":true},{"tool_use_id":"3"}]}}
    """);
        play(start(EngineName.CODEX, null), """
    {"type":"item.completed","item":{"id":"1","type":"mcp_tool_call","server":"other","tool":"workboard_approve","status":"completed"}}
    {"type":"item.completed","item":{"id":"2","type":"mcp_tool_call","server":"workboard","tool":"workboard_approve","status":"failed"}}
    {"type":"item.completed","item":{"id":"3","type":"mcp_tool_call","server":"workboard","tool":"workboard_approve","arguments":{"comment":"Codex"},"status":"completed"}}
    """);

        assertThat(reviews).containsExactly(new Review(false, "Claude"), new Review(true, "Codex"));
    }

    @Test
    void anAcpAgentWithoutToolsGivesItsVerdictInItsLastLine() {
        reviewing = true;
        play(start(EngineName.ACP, null), """
    {"id":1,"result":{}}
    {"id":2,"result":{"sessionId":"s"}}
    {"method":"session/update","params":{"update":{"sessionUpdate":"tool_call","toolCallId":"1","title":"workboard_approve","kind":"execute","rawInput":{"command":"workboard_approve"},"status":"completed","content":[{"text":"Verdict: approve"}]}}}
    {"method":"session/update","params":{"update":{"sessionUpdate":"agent_message_chunk","content":{"text":"Name it.\\nVerdict: request changes"}}}}
    {"id":3,"result":{"stopReason":"end_turn"}}
    """);

        assertThat(reviews).containsExactly(new Review(false, "Name it."));
    }

    @Test
    void claudeIsCountedByItsModelsTotals() {
        RunResult verdict = play(start(EngineName.CLAUDE, null), """
                {"type":"system","subtype":"init","session_id":"s1","model":"large"}
                {"type":"assistant","message":{"id":"m1","content":[{"type":"tool_use","id":"t1","name":"Bash","input":{"command":"false"}}]}}
                {"type":"user","message":{"content":[{"tool_use_id":"t1","type":"tool_result","content":"Exit code 1","is_error":true}]}}
                {"type":"assistant","message":{"id":"m2","content":[{"type":"thinking","thinking":"Hm."},{"type":"text","text":"Done."}]}}
                {"type":"result","subtype":"success","is_error":false,"total_cost_usd":0.012,"usage":{"input_tokens":1},"modelUsage":{"large":{"inputTokens":20,"outputTokens":2,"cacheReadInputTokens":300,"cacheCreationInputTokens":4000},"small":{"inputTokens":1,"outputTokens":1}}}
                """);

        assertThat(verdict).isEqualTo(RunResult.FINISHED);
        assertThat(transcript).containsExactly("TOOL Bash false", "ERROR  Exit code 1", "MESSAGE  Done.");
        assertThat(List.of(session, model, usage)).containsExactly("s1", "large", Usage.of(4321, 300, 3, 12_000L));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"type":"result","subtype":"success","is_error":true,"api_error_status":429,"result":"Rejected"} | RATE_LIMITED
            {"type":"result","subtype":"success","is_error":true,"api_error_status":529,"result":"Busy"}     | RATE_LIMITED
            {"type":"system","subtype":"api_retry","attempt":1,"retry_delay_ms":60000,"error_status":429}     | RATE_LIMITED
            {"type":"result","subtype":"error_max_budget_usd","is_error":true}                                | OVER_BUDGET
            {"type":"result","subtype":"success","is_error":true,"api_error_status":400,"result":"rate limit"} |
            {"type":"result","subtype":"success","is_error":true,"result":"Not logged in"}                    |
            {"type":"result","subtype":7,"modelUsage":[1],"errors":{},"total_cost_usd":"much"}                |
            """)
    void claudesFailuresAreSorted(String line, RunEvent.RunInterrupted.Cause cause) {
        RunResult verdict = play(start(EngineName.CLAUDE, null), line);

        assertThat(verdict.failure()).isNotBlank();
        assertThat(
                        verdict.interruption() == null
                                ? null
                                : verdict.interruption().cause())
                .isEqualTo(cause);
    }

    @Test
    void codexsWarningEndsNothingAndItsFailedTurnIsCountedFromItsRollout() throws IOException {
        Files.writeString(
                Files.createDirectories(home.resolve(".codex/sessions/2026/12/01"))
                        .resolve("rollout-2026-12-01T10-00-00-t1.jsonl"),
                """
                {"type":"turn_context","payload":{"model":"large"}}
                {"type":"event_msg","payload":{"type":"token_count","info":{"total_token_usage":{"input_tokens":1000,"cached_input_tokens":200,"output_tokens":100}}}}
                {"type":"event_msg","payl""");
        RunResult verdict = play(start(EngineName.CODEX, null), """
                {"type":"thread.started","thread_id":"t1"}
                {"type":"item.completed","item":{"id":"i0","type":"error","message":"No metadata."}}
                {"type":"item.started","item":{"id":"i1","type":"command_execution","command":"ls","exit_code":null,"status":"in_progress"}}
                {"type":"item.completed","item":{"id":"i1","type":"command_execution","command":"ls","aggregated_output":"a","status":"completed"}}
                {"type":"turn.failed","error":{"message":"exceeded retry limit, last status: 429 Too Many Requests"}}
                """);

        assertThat(verdict.interruption()).isEqualTo(Interruption.rateLimited(null));
        assertThat(transcript).containsExactly("NOTE  No metadata.", "TOOL shell ls", "RESULT  a");
        assertThat(List.of(session, model, usage)).containsExactly("t1", "large", Usage.of(1000, 200, 100, null));
    }

    @Test
    void anAcpSessionIsLoadedWithoutItsPastAndItsToolsAreAllowedOnce() {
        RunResult verdict = play(start(EngineName.ACP, "s1"), """
                {"id":1,"result":{"agentCapabilities":{"loadSession":true,"mcpCapabilities":{"http":true}}}}
                {"method":"session/update","params":{"update":{"sessionUpdate":"agent_message_chunk","content":{"type":"text","text":"Old."}}}}
                {"id":2,"result":{"configOptions":[{"id":"model","category":"model","currentValue":"large"}]}}
                {"method":"session/update","params":{"update":{"sessionUpdate":"tool_call","toolCallId":"c1","title":"bash","status":"pending","rawInput":{}}}}
                {"id":0,"method":"session/request_permission","params":{"options":[{"optionId":"ever","kind":"allow_always"},{"optionId":"once","kind":"allow_once"}]}}
                {"method":"session/update","params":{"update":{"sessionUpdate":"tool_call_update","toolCallId":"c1","status":"in_progress","rawInput":{"command":"ls"}}}}
                {"method":"session/update","params":{"update":{"sessionUpdate":"tool_call_update","toolCallId":"c1","status":"completed","content":[{"type":"content","content":{"type":"text","text":"a"}}]}}}
                {"method":"session/update","params":{"update":{"sessionUpdate":"usage_update","cost":{"amount":0.5,"currency":"USD"}}}}
                {"id":3,"result":{"stopReason":"end_turn","usage":{"inputTokens":1000,"outputTokens":100}}}
                """);

        assertThat(verdict).isEqualTo(RunResult.FINISHED);
        assertThat(sent.get(1)).contains("session/load", "Bearer the-key");
        assertThat(sent.get(3)).contains("\"optionId\":\"once\"");
        assertThat(transcript).containsExactly("TOOL bash ls", "RESULT  a");
        assertThat(List.of(model, usage.inputTokens(), usage.costMicros())).containsExactly("large", 1000L, 500_000L);
    }

    @ParameterizedTest
    @EnumSource
    void unknownOutputIsLeftToTheCaller(EngineName name) {
        Engine engine = start(name, null);

        assertThat(engine.read(JsonMapper.shared().readTree("{\"type\":\"novelty\",\"id\":99}")))
                .isFalse();
        assertThat(engine.conclude()).isEmpty();
    }

    @Override
    public void add(Kind kind, String title, String text) {
        transcript.add(kind + " " + title + " " + text);
    }

    @Override
    public void addToCall(String callId, Kind kind, String title, String text) {
        add(kind, title, text);
    }

    @Override
    public void continueMessage(String piece) {
        transcript.add(piece);
    }

    @Override
    public void reviewed(Review review) {
        reviews.add(review);
    }

    @Override
    public void session(String id) {
        session = id;
    }

    @Override
    public void used(Usage sessionTotal, String usedModel) {
        usage = sessionTotal;
        model = usedModel;
    }

    @Override
    public void write(String text) {
        sent.add(text);
    }

    @Override
    public void closeInput() {}

    @Override
    public void signalInterrupt() {}

    @Override
    public void dismiss() {}
}
