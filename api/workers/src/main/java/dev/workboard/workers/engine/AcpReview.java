package dev.workboard.workers.engine;

import static dev.workboard.workers.engine.AgentJson.text;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * Finds a reviewer's verdict in the updates of an ACP session. The protocol does not name the tool of a call, and some agents take no MCP
 * server, so the last line of the model's last message serves too.
 */
final class AcpReview {
    static final String INSTRUCTION = """

            Whether or not you have those tools, end your last message with a line that is only "Verdict: approve" or "Verdict: request changes". Say above it what must change.
            """;

    /** Agents put the name of the MCP server before or after that of the tool. */
    private static final Pattern TITLE =
            Pattern.compile("(?:(?:mcp_+)?workboard[_./]+)?(workboard_[a-z_]+)(?: \\(workboard.*)?");

    private static final Pattern LAST_LINE = Pattern.compile("(?i)\\**Verdict: (approve|request changes)[.*]*");
    private static final int LONGEST_MESSAGE = 4 * Review.LONGEST_COMMENT;

    private final RunReport report;
    private final ReviewCalls calls;
    private final Map<String, String> toolsByCall = new HashMap<>();
    private final StringBuilder lastMessage = new StringBuilder();

    AcpReview(RunReport report) {
        this.report = report;
        calls = new ReviewCalls(report);
    }

    void read(JsonNode update) {
        switch (text(update.path("sessionUpdate"))) {
            case "agent_message_chunk" -> {
                lastMessage.append(AgentJson.content(update.path("content")));
                lastMessage.delete(0, Math.max(0, lastMessage.length() - LONGEST_MESSAGE));
            }
            case "tool_call" -> {
                lastMessage.setLength(0);
                // The title of a shell command or of a file may be anything, but those calls are of other kinds.
                Matcher title = TITLE.matcher(text(update.path("title")));
                if (title.matches() && update.path("kind").stringValue("other").equals("other")) {
                    toolsByCall.put(text(update.path("toolCallId")), title.group(1));
                }
                readCall(update);
            }
            case "tool_call_update" -> readCall(update);
            default -> {}
        }
    }

    private void readCall(JsonNode update) {
        String call = text(update.path("toolCallId"));
        String tool = toolsByCall.get(call);
        if (tool != null && !update.path("rawInput").isEmpty()) {
            calls.called(call, tool, update.path("rawInput"));
        }
        String status = text(update.path("status"));
        if (status.equals("completed") || status.equals("failed")) {
            toolsByCall.remove(call);
            calls.answered(call, status.equals("completed"));
        }
    }

    /** Is called when the model has ended its turn by itself. */
    void conclude() {
        String message = lastMessage.toString().strip();
        int lastLine = message.lastIndexOf('\n') + 1;
        Matcher verdict = LAST_LINE.matcher(message.substring(lastLine));
        if (verdict.matches()) {
            report.reviewed(new Review(
                    verdict.group(1).toLowerCase(Locale.ROOT).equals("approve"), message.substring(0, lastLine)));
        }
    }
}
