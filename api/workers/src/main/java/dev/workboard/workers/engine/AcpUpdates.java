package dev.workboard.workers.engine;

import static dev.workboard.workers.engine.AgentJson.text;

import dev.workboard.workers.engine.RunReport.Kind;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** Turns the updates of an ACP session into a transcript. */
final class AcpUpdates {
    private static final Set<String> NOT_SHOWN = Set.of(
            "agent_thought_chunk",
            "user_message_chunk",
            "plan",
            "available_commands_update",
            "current_mode_update",
            "config_option_update",
            "session_info_update");

    private final RunReport report;
    /** The tool calls that are pending, by id. A call's input may come later than its name, so it is shown only once it runs. */
    private final Map<String, JsonNode> pending = new HashMap<>();

    AcpUpdates(RunReport report) {
        this.report = report;
    }

    /** Returns whether this kind of update is known. */
    boolean read(JsonNode update) {
        String kind = text(update.path("sessionUpdate"));
        switch (kind) {
            case "agent_message_chunk" -> report.continueMessage(AgentJson.content(update.path("content")));
            case "tool_call" -> {
                pending.put(text(update.path("toolCallId")), update);
                readTool(update);
            }
            case "tool_call_update" -> readTool(update);
            default -> {
                return NOT_SHOWN.contains(kind);
            }
        }
        return true;
    }

    private void readTool(JsonNode update) {
        String status = text(update.path("status"));
        JsonNode call =
                status.isEmpty() || status.equals("pending") ? null : pending.remove(text(update.path("toolCallId")));
        if (call != null) {
            report.addToCall(
                    text(update.path("toolCallId")),
                    Kind.TOOL,
                    text(call.path("title")),
                    AgentJson.input((update.has("rawInput") ? update : call).path("rawInput")));
        }
        if (status.equals("completed") || status.equals("failed")) {
            report.addToCall(
                    text(update.path("toolCallId")),
                    status.equals("failed") ? Kind.ERROR : Kind.RESULT,
                    "",
                    AgentJson.content(update.path("content")));
        }
    }
}
