package dev.workboard.workers.engine;

import static dev.workboard.workers.engine.AgentJson.count;
import static dev.workboard.workers.engine.AgentJson.text;
import static java.util.Objects.requireNonNull;

import dev.workboard.domain.Json;
import dev.workboard.domain.Values;
import dev.workboard.domain.card.Usage;
import dev.workboard.node.Version;
import dev.workboard.workers.engine.RunReport.Kind;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Is the client's side of the Agent Client Protocol, version 1, for one prompt. */
final class AcpEngine implements Engine {
    private final Assignment assignment;
    private final RunReport report;
    private final AcpUpdates updates;
    private final AcpReview review;
    private final Map<Long, Consumer<JsonNode>> awaited = new HashMap<>();
    private @Nullable AgentProcess process;
    private long lastId;
    private boolean isOpenCode;
    private volatile @Nullable String session;
    private @Nullable String model;
    private Usage total;
    private @Nullable RunResult verdict;

    AcpEngine(Assignment assignment, RunReport report) {
        this.assignment = assignment;
        this.report = report;
        updates = new AcpUpdates(report);
        review = new AcpReview(report);
        total = assignment.usedBefore().costing(null);
    }

    @Override
    public List<String> commandLine() {
        return assignment.command();
    }

    /** The protocol has no switch for a project's settings. These are OpenCode's, and mean nothing to other agents. */
    @Override
    public Map<String, String> variables() {
        return assignment.reviews()
                ? Map.of("OPENCODE_DISABLE_PROJECT_CONFIG", "1", "OPENCODE_DISABLE_EXTERNAL_SKILLS", "1")
                : Map.of();
    }

    @Override
    public void begin(AgentProcess started) {
        process = started;
        request(
                "initialize",
                Map.of(
                        "protocolVersion",
                        1,
                        "clientCapabilities",
                        Map.of(),
                        "clientInfo",
                        Map.of("name", "workboard", "version", Version.NUMBER)),
                this::openSession);
    }

    private void openSession(JsonNode hello) {
        isOpenCode = text(hello.path("agentInfo").path("name")).equals("OpenCode");
        JsonNode can = hello.path("agentCapabilities");
        Map<String, Object> params =
                new HashMap<>(Map.of("cwd", assignment.folder().toString(), "mcpServers", mcpServers(can)));
        String earlier = assignment.resumedSession();
        if (earlier != null && can.path("loadSession").booleanValue(false)) {
            params.put("sessionId", earlier);
            request("session/load", params, loaded -> chooseModel(earlier, loaded));
        } else {
            total = Usage.NONE;
            request("session/new", params, opened -> chooseModel(text(opened.path("sessionId")), opened));
        }
    }

    private List<Object> mcpServers(JsonNode capabilities) {
        if (!capabilities.path("mcpCapabilities").path("http").booleanValue(false)) {
            report.add(
                    Kind.NOTE,
                    "",
                    "This agent takes no MCP server over HTTP, so it must call Workboard's tools from its shell.");
            return List.of();
        }
        return List.of(Map.of(
                "type",
                "http",
                "name",
                "workboard",
                "url",
                assignment.mcpUrl(),
                "headers",
                List.of(Map.of(
                        "name",
                        "Authorization",
                        "value",
                        "Bearer " + assignment.environment().get(Assignment.TOKEN_VARIABLE)))));
    }

    private void chooseModel(String id, JsonNode opened) {
        report.session(id);
        JsonNode option = opened.path("configOptions")
                .valueStream()
                .filter(offered -> text(offered.path("category")).equals("model"))
                .findFirst()
                .orElse(opened.path("models"));
        String wanted = assignment.model();
        model = Values.or(
                wanted,
                Values.or(
                        AgentJson.textOrNull(option.path("currentValue")),
                        AgentJson.textOrNull(option.path("currentModelId"))));
        if (wanted == null) {
            prompt(id);
        } else if (option.has("id")) {
            request(
                    "session/set_config_option",
                    Map.of("sessionId", id, "configId", text(option.path("id")), "value", wanted),
                    set -> prompt(id));
        } else {
            request("session/set_model", Map.of("sessionId", id, "modelId", wanted), set -> prompt(id));
        }
    }

    private void prompt(String id) {
        session = id;
        String prompt = assignment.prompt() + (assignment.reviews() ? AcpReview.INSTRUCTION : "");
        request(
                "session/prompt",
                Map.of("sessionId", id, "prompt", List.of(Map.of("type", "text", "text", prompt))),
                result -> {
                    JsonNode usage = result.path("usage");
                    long cached = count(usage.path("cachedReadTokens"));
                    total = total.plus(Usage.of(
                            count(usage.path("inputTokens")) + count(usage.path("cachedWriteTokens")) + cached,
                            cached,
                            count(usage.path("outputTokens")) + count(usage.path("thoughtTokens")),
                            null));
                    String stop = text(result.path("stopReason"));
                    if (stop.equals("end_turn")) {
                        review.conclude();
                    }
                    end(
                            stop.equals("end_turn")
                                    ? RunResult.FINISHED
                                    : new RunResult("The agent stopped with the reason " + stop + ".", null));
                });
    }

    @Override
    public boolean read(JsonNode message) {
        String method = text(message.path("method"));
        if (method.equals("session/update")) {
            // Loading a session replays its past, which earlier transcripts hold.
            return session == null || readUpdate(message.path("params").path("update"));
        }
        if (!method.isEmpty() && message.has("id")) {
            answer(message, method);
            return true;
        }
        Consumer<JsonNode> next = method.isEmpty() ? awaited.remove(count(message.path("id"))) : null;
        if (next != null && message.has("error")) {
            JsonNode error = message.path("error");
            String details = Stream.of("details", "message")
                    .map(name -> text(error.path("data").path(name)))
                    .filter(words -> !words.isEmpty())
                    .map(words -> ": " + words)
                    .findFirst()
                    .orElse("");
            end(RunResult.failed(
                    text(error.path("message")) + details, count(error.path("code")) == 429 ? 429 : 0, null));
        } else if (next != null) {
            next.accept(message.path("result"));
        }
        return next != null;
    }

    private boolean readUpdate(JsonNode update) {
        if (!text(update.path("sessionUpdate")).equals("usage_update")) {
            review.read(update);
            return updates.read(update);
        }
        Long cost = AgentJson.micros(update.path("cost").path("amount"));
        if (cost != null
                && cost != 0
                && text(update.path("cost").path("currency")).equals("USD")) {
            total = total.costing(cost);
            report.used(total, model);
        }
        return true;
    }

    /** Nobody is there to ask, so each tool call is allowed, but none for good. Other requests are for abilities that were not offered. */
    private void answer(JsonNode request, String method) {
        if (!method.equals("session/request_permission")) {
            send(Map.of("id", request.get("id"), "error", Map.of("code", -32601, "message", "Method not found")));
            return;
        }
        Map<String, String> outcome = request.path("params")
                .path("options")
                .valueStream()
                .filter(option -> text(option.path("kind")).startsWith("allow"))
                .min(Comparator.comparing(option -> !text(option.path("kind")).equals("allow_once")))
                .map(option -> Map.of("outcome", "selected", "optionId", text(option.path("optionId"))))
                .orElse(Map.of("outcome", "cancelled"));
        send(Map.of("id", request.get("id"), "result", Map.of("outcome", outcome)));
    }

    private void end(RunResult reached) {
        verdict = reached;
        requireNonNull(process).dismiss();
    }

    private void request(String method, Map<String, ?> params, Consumer<JsonNode> then) {
        awaited.put(++lastId, then);
        send(Map.of("id", lastId, "method", method, "params", params));
    }

    private void send(Map<String, Object> message) {
        requireNonNull(process)
                .write(Json.MAPPER.<ObjectNode>valueToTree(message).put("jsonrpc", "2.0") + "\n");
    }

    @Override
    public boolean interrupt(AgentProcess running) {
        String id = session;
        if (id != null) {
            send(Map.of("method", "session/cancel", "params", Map.of("sessionId", id)));
        }
        return id != null;
    }

    @Override
    public Optional<RunResult> conclude() {
        String id = session;
        Optional<OpenCodeExport> export =
                isOpenCode && id != null ? OpenCodeExport.of(assignment, variables(), id) : Optional.empty();
        if (id != null) {
            report.used(export.map(OpenCodeExport::usage).orElse(total), model);
        }
        return Optional.ofNullable(verdict)
                .map(said -> export.map(exported -> exported.refine(said)).orElse(said));
    }
}
