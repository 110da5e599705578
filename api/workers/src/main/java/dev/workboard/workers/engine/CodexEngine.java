package dev.workboard.workers.engine;

import static dev.workboard.workers.engine.AgentJson.count;
import static dev.workboard.workers.engine.AgentJson.text;

import dev.workboard.domain.Json;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.Usage;
import dev.workboard.workers.engine.RunReport.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Runs {@code codex exec}, and reads its JSON lines. */
final class CodexEngine implements Engine {
    private final Assignment assignment;
    private final RunReport report;
    private final ReviewCalls reviewCalls;
    private final CodexRollout rollout;
    private final Set<String> announcedItems = new HashSet<>();
    private @Nullable RunResult verdict;

    CodexEngine(Assignment assignment, RunReport report) {
        this.assignment = assignment;
        this.report = report;
        reviewCalls = new ReviewCalls(report);
        rollout = new CodexRollout(assignment);
    }

    @Override
    public List<String> commandLine() {
        List<String> words = new ArrayList<>(assignment.command());
        words.addAll(List.of("exec", "--json", "--skip-git-repo-check"));
        if (words.stream()
                .noneMatch(word -> word.matches("-s|--sandbox.*|--dangerously-bypass-approvals-and-sandbox"))) {
            // Its own sandbox cannot start inside ours, which already keeps it to the workspace.
            words.addAll(List.of(
                    "--sandbox",
                    assignment.confinement().prefix().isEmpty() ? "workspace-write" : "danger-full-access"));
        }
        Stream.of(
                        "url=\"" + assignment.mcpUrl() + "\"",
                        "bearer_token_env_var=\"" + Assignment.TOKEN_VARIABLE + "\"",
                        "default_tools_approval_mode=\"approve\"",
                        "required=true")
                .forEach(setting -> words.addAll(List.of("-c", "mcp_servers.workboard." + setting)));
        if (assignment.reviews()) {
            // Codex reads a project's own settings, hooks and rules only if it trusts the project.
            String project = Json.MAPPER.writeValueAsString(assignment.folder().toString());
            words.addAll(List.of(
                    "-c", "projects={" + project + "={trust_level=\"untrusted\"}}", "-c", "project_doc_max_bytes=0"));
        }
        Optional.ofNullable(assignment.model()).ifPresent(name -> words.addAll(List.of("--model", name)));
        Optional.ofNullable(assignment.resumedSession()).ifPresent(id -> words.addAll(List.of("resume", id)));
        words.add("-");
        return words;
    }

    @Override
    public void begin(AgentProcess process) {
        process.write(assignment.prompt());
        process.closeInput();
    }

    @Override
    public boolean read(JsonNode event) {
        switch (text(event.path("type"))) {
            case "thread.started" -> {
                report.session(text(event.path("thread_id")));
                rollout.follow(text(event.path("thread_id")));
            }
            case "item.started", "item.completed" -> {
                readItem(event.path("item"), text(event.path("type")).equals("item.completed"));
                readRollout();
            }
            case "turn.completed" -> {
                verdict = RunResult.FINISHED;
                readRollout();
                report.used(usageOf(event.path("usage")), model());
            }
            case "turn.failed" ->
                verdict = RunResult.failed(text(event.path("error").path("message")), 0, null);
            case "error" -> report.add(Kind.NOTE, "", text(event.path("message")));
            case "turn.started", "item.updated" -> {}
            default -> {
                return false;
            }
        }
        return true;
    }

    private void readItem(JsonNode item, boolean completed) {
        String type = text(item.path("type"));
        switch (type) {
            case "agent_message" -> report.add(Kind.MESSAGE, "", text(item.path("text")));
            // An item of this type may be a mere warning. Only turn.failed ends a run.
            case "error" -> report.add(Kind.NOTE, "", text(item.path("message")));
            case "reasoning" -> {}
            case "command_execution" ->
                readTool(item, completed, "shell", text(item.path("command")), text(item.path("aggregated_output")));
            case "mcp_tool_call" -> {
                readTool(
                        item,
                        completed,
                        text(item.path("tool")),
                        item.path("arguments").toString(),
                        AgentJson.content(item.path("result").path("content"))
                                + text(item.path("error").path("message")));
                if (completed && text(item.path("server")).equals("workboard")) {
                    String call = text(item.path("id"));
                    reviewCalls.called(call, text(item.path("tool")), item.path("arguments"));
                    reviewCalls.answered(call, text(item.path("status")).equals("completed"));
                }
            }
            default -> readTool(item, completed, type, item.toString(), "");
        }
    }

    private void readTool(JsonNode item, boolean completed, String name, String input, String output) {
        if (announcedItems.add(text(item.path("id")))) {
            report.addToCall(text(item.path("id")), Kind.TOOL, name, input);
        }
        if (completed) {
            announcedItems.remove(text(item.path("id")));
            report.addToCall(
                    text(item.path("id")),
                    text(item.path("status")).equals("failed") ? Kind.ERROR : Kind.RESULT,
                    "",
                    output);
        }
    }

    private void readRollout() {
        rollout.newTotal().ifPresent(total -> report.used(usageOf(total), model()));
    }

    private @Nullable String model() {
        return Values.or(assignment.model(), rollout.model());
    }

    /** Codex counts for the whole thread, and reports no cost. */
    private static Usage usageOf(JsonNode usage) {
        return Usage.of(
                count(usage.path("input_tokens")),
                count(usage.path("cached_input_tokens")),
                count(usage.path("output_tokens")),
                null);
    }

    @Override
    public boolean interrupt(AgentProcess process) {
        return false;
    }

    @Override
    public Optional<RunResult> conclude() {
        readRollout();
        return Optional.ofNullable(verdict);
    }
}
