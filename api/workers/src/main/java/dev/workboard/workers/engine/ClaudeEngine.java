package dev.workboard.workers.engine;

import static dev.workboard.workers.engine.AgentJson.count;
import static dev.workboard.workers.engine.AgentJson.text;
import static java.util.Objects.requireNonNull;

import dev.workboard.command.dispatch.Interruption;
import dev.workboard.domain.Json;
import dev.workboard.domain.card.Usage;
import dev.workboard.workers.engine.RunReport.Kind;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Runs Claude Code in print mode, and reads its stream of JSON. */
final class ClaudeEngine implements Engine {
    /** Claude Code retries a busy provider for minutes. After this many tries, or for a longer wait, the agent cools down instead. */
    private static final int MOST_RETRIES = 2;

    private static final Duration LONGEST_RETRY_WAIT = Duration.ofSeconds(10);

    private static final String TOOL_PREFIX = "mcp__workboard__";

    private final Assignment assignment;
    private final RunReport report;
    private final ReviewCalls reviewCalls;
    private @Nullable AgentProcess process;
    private @Nullable String model;
    private @Nullable RunResult verdict;
    private @Nullable Long namedWaitMs;
    private boolean hasResult;
    /** The tokens of each answer that was seen. They count only if the run is killed before its result. */
    private final Map<String, Usage> answers = new HashMap<>();

    ClaudeEngine(Assignment assignment, RunReport report) {
        this.assignment = assignment;
        this.report = report;
        reviewCalls = new ReviewCalls(report);
    }

    @Override
    public List<String> commandLine() {
        // Claude Code fills in the variable, so the key is not on the command line.
        Map<String, Object> server = Map.of(
                "type",
                "http",
                "url",
                assignment.mcpUrl(),
                "headers",
                Map.of("Authorization", "Bearer ${" + Assignment.TOKEN_VARIABLE + "}"));
        List<String> words = new ArrayList<>(assignment.command());
        words.addAll(List.of("-p", "--output-format", "stream-json", "--verbose"));
        if (words.stream().noneMatch(word -> word.startsWith("--permission-mode"))) {
            words.addAll(List.of("--permission-mode", "acceptEdits"));
        }
        words.addAll(List.of(
                "--allowedTools",
                "mcp__workboard,Bash",
                "--mcp-config",
                Json.MAPPER.writeValueAsString(Map.of("mcpServers", Map.of("workboard", server)))));
        if (assignment.confinement().ownSandbox() && words.stream().noneMatch(word -> word.startsWith("--settings"))) {
            // On Linux that sandbox needs bubblewrap too, so a command that fails in it must be able to run outside.
            boolean mayLeave = System.getProperty("os.name").equals("Linux");
            words.addAll(List.of(
                    "--settings",
                    Json.MAPPER.writeValueAsString(
                            Map.of("sandbox", Map.of("enabled", true, "allowUnsandboxedCommands", mayLeave)))));
        }
        if (assignment.reviews()) {
            // The project's sources hold its settings, hooks, skills, subagents and CLAUDE.md files.
            words.addAll(List.of("--setting-sources", "user", "--strict-mcp-config"));
        }
        Optional.ofNullable(assignment.model()).ifPresent(name -> words.addAll(List.of("--model", name)));
        Optional.ofNullable(assignment.resumedSession()).ifPresent(id -> words.addAll(List.of("--resume", id)));
        Optional.ofNullable(assignment.allowanceMicros())
                .ifPresent(micros -> words.addAll(List.of(
                        "--max-budget-usd",
                        BigDecimal.valueOf(Math.max(1, micros), 6).toPlainString())));
        return words;
    }

    @Override
    public void begin(AgentProcess started) {
        process = started;
        started.write(assignment.prompt());
        started.closeInput();
    }

    @Override
    public boolean read(JsonNode message) {
        switch (text(message.path("type"))) {
            case "system" -> readSystem(message);
            case "assistant" -> readAnswer(message.path("message"));
            case "user" ->
                message.path("message")
                        .path("content")
                        .valueStream()
                        .filter(block -> block.has("tool_use_id"))
                        .forEach(this::readToolResult);
            case "rate_limit_event" -> readUsageLimit(message.path("rate_limit_info"));
            case "result" -> readResult(message);
            case "stream_event", "tool_progress" -> {}
            default -> {
                return false;
            }
        }
        return true;
    }

    private void readToolResult(JsonNode block) {
        boolean failed = block.path("is_error").booleanValue(false);
        report.addToCall(
                text(block.path("tool_use_id")),
                failed ? Kind.ERROR : Kind.RESULT,
                "",
                AgentJson.content(block.path("content")));
        reviewCalls.answered(text(block.path("tool_use_id")), !failed);
    }

    private void readSystem(JsonNode message) {
        String subtype = text(message.path("subtype"));
        if (subtype.equals("init")) {
            model = AgentJson.textOrNull(message.path("model"));
            report.session(text(message.path("session_id")));
            message.path("mcp_servers")
                    .valueStream()
                    .filter(server -> text(server.path("name")).equals("workboard"))
                    .map(server -> text(server.path("status")))
                    .filter(status -> !status.equals("connected") && !status.equals("pending"))
                    .findAny()
                    .ifPresent(this::giveUpWithoutTools);
        } else if (subtype.equals("api_retry")) {
            int status = (int) count(message.path("error_status"));
            long waitMs = count(message.path("retry_delay_ms"));
            RunResult refusal = RunResult.failed(
                    "The provider answered " + (status == 0 ? "nothing" : status) + " (" + text(message.path("error"))
                            + ").",
                    status,
                    waitMs);
            report.add(Kind.NOTE, "", refusal.failure() + " Claude Code tries again.");
            boolean hopeless = refusal.interruption() != null || status == 401;
            if (hopeless
                    && verdict == null
                    && (count(message.path("attempt")) > MOST_RETRIES || waitMs > LONGEST_RETRY_WAIT.toMillis())) {
                verdict = refusal;
                requireNonNull(process).signalInterrupt();
            }
        }
    }

    /** With no tools the agent could neither finish nor ask, so the run ends before it spends anything more. */
    private void giveUpWithoutTools(String status) {
        verdict = new RunResult(
                "Claude Code could not connect to Workboard's tools at " + assignment.mcpUrl() + " (" + status
                        + "). See that this address can be reached from the agent, and that no policy of Claude Code forbids the server.",
                null);
        requireNonNull(process).signalInterrupt();
    }

    /** A subscription's limit names the time at which it ends. */
    private void readUsageLimit(JsonNode limit) {
        if (text(limit.path("status")).equals("rejected") && limit.has("resetsAt")) {
            namedWaitMs = count(limit.path("resetsAt")) * 1000 - System.currentTimeMillis();
        }
    }

    private void readAnswer(JsonNode answer) {
        JsonNode usage = answer.path("usage");
        long cached = count(usage.path("cache_read_input_tokens"));
        answers.put(
                text(answer.path("id")),
                Usage.of(
                        count(usage.path("input_tokens")) + count(usage.path("cache_creation_input_tokens")) + cached,
                        cached,
                        count(usage.path("output_tokens")),
                        null));
        for (JsonNode block : answer.path("content")) {
            if (text(block.path("type")).equals("tool_use")) {
                String tool = text(block.path("name"));
                report.addToCall(text(block.path("id")), Kind.TOOL, tool, AgentJson.input(block.path("input")));
                if (tool.startsWith(TOOL_PREFIX)) {
                    reviewCalls.called(
                            text(block.path("id")), tool.substring(TOOL_PREFIX.length()), block.path("input"));
                }
            } else if (block.has("text")) {
                report.add(Kind.MESSAGE, "", text(block.path("text")));
            }
        }
    }

    /** A result's {@code modelUsage} and cost cover the whole session. Its {@code usage} leaves out subagents and a last, cut request. */
    private void readResult(JsonNode result) {
        hasResult = true;
        Usage tokens = result.path("modelUsage")
                .valueStream()
                .map(used -> {
                    long cached = count(used.path("cacheReadInputTokens"));
                    return Usage.of(
                            count(used.path("inputTokens")) + count(used.path("cacheCreationInputTokens")) + cached,
                            cached,
                            count(used.path("outputTokens")),
                            null);
                })
                .reduce(Usage::plus)
                .orElseGet(this::seenSoFar);
        report.used(tokens.costing(AgentJson.micros(result.path("total_cost_usd"))), model);
        if (verdict == null) {
            verdict = verdictOf(result);
        }
    }

    private RunResult verdictOf(JsonNode result) {
        String subtype = text(result.path("subtype"));
        if (subtype.equals("error_max_budget_usd")) {
            return new RunResult("The run has spent what the budget had left.", Interruption.OVER_BUDGET);
        }
        if (subtype.equals("success") && !result.path("is_error").booleanValue(false)) {
            return RunResult.FINISHED;
        }
        String error = Stream.of(result.path("result"), result.path("errors").path(0))
                .map(AgentJson::text)
                .filter(words -> !words.isBlank())
                .findFirst()
                .orElse("Claude Code ended with " + subtype + ".");
        return RunResult.failed(error, (int) count(result.path("api_error_status")), namedWaitMs);
    }

    private Usage seenSoFar() {
        return answers.values().stream()
                .reduce(assignment.usedBefore(), Usage::plus)
                .costing(null);
    }

    @Override
    public boolean interrupt(AgentProcess running) {
        running.signalInterrupt();
        return true;
    }

    @Override
    public Optional<RunResult> conclude() {
        if (!hasResult) {
            report.used(seenSoFar(), model);
        }
        return Optional.ofNullable(verdict);
    }
}
