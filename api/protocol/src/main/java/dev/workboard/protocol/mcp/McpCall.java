package dev.workboard.protocol.mcp;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.workboard.domain.access.Scope;
import dev.workboard.node.wire.Failure;
import dev.workboard.protocol.catalog.Operation;
import dev.workboard.protocol.catalog.Operations;
import dev.workboard.protocol.param.Args;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import dev.workboard.protocol.param.ToolArguments;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** One call of a tool over MCP, kept within the time and the size that MCP clients allow. */
record McpCall(Operations operations, ToolCaller caller, CompletableFuture<?> withdrawn) {
    /** Clients give up on a request after 60 seconds. */
    private static final int LONGEST_WAIT_SECONDS = 50;

    private static final int MOST_NOTIFICATIONS = 10;

    private static final Param<String> PART = Params.text("part", 500, "Only to read on in a truncated answer.");
    private static final Param<Long> OFFSET = Params.whole("offset", 0, 1 << 30, "That part's nextOffset.");

    private static final String READ_ON =
            "This answer was too long. For the rest of a part, repeat the call with that part, and its nextOffset as offset.";
    private static final String READ_CARD =
            "The call succeeded, but its answer was too long. For the rest of a part, call workboard_read with the card's id, that part, and its nextOffset as offset.";
    private static final String READ_ELSEWHERE =
            "The call succeeded, but its answer was too long. Do not repeat it; use the tools that read to see the rest.";

    /** Over MCP, a tool that reads also takes the arguments that page a long answer. */
    static Signature signatureOf(Operation tool) {
        return tool.scope() == Scope.READ ? tool.signature().and(PART, OFFSET) : tool.signature();
    }

    /** Never fails: a refusal is a result too. */
    CompletableFuture<McpSchema.CallToolResult> run(String tool, @Nullable Map<String, Object> arguments) {
        return completedFuture(tool)
                .thenCompose(name -> answer(
                        operations.tool(name),
                        JsonMapper.shared().valueToTree(requireNonNullElse(arguments, Map.of()))))
                .handle((answer, failure) ->
                        failure == null ? McpTools.answer(answer.toString()) : McpTools.refusal(Failure.of(failure)));
    }

    private CompletableFuture<JsonNode> answer(Operation tool, JsonNode given) {
        ObjectNode arguments = (ObjectNode) new ToolArguments(given, signatureOf(tool)).values();
        if (tool.scope() != Scope.READ) {
            if (arguments.has("waitSeconds")) {
                cap(arguments, "waitSeconds", LONGEST_WAIT_SECONDS);
            }
            // What these two tools hand out is gone afterwards, so they must take no more than an answer holds.
            if (tool.name().equals("workboard_notify_advance")) {
                cap(arguments, "limit", MOST_NOTIFICATIONS);
            } else if (tool.name().equals("session_inbox")) {
                cap(arguments, "maxBytes", AnswerLimit.CONTENT_BYTES);
            }
            return send(tool, arguments)
                    .thenApply(answer ->
                            AnswerLimit.whole(answer, answer.has("workerContext") ? READ_CARD : READ_ELSEWHERE));
        }
        Args paging = new Args(arguments, signatureOf(tool));
        String part = paging.get(PART);
        int offset = paging.get(OFFSET, 0L).intValue();
        if (part == null) {
            // An offset without a part is left in, so that the answer names it as ignored.
            if (offset == 0) {
                arguments.remove(OFFSET.name());
            }
            return page(tool, arguments).thenApply(answer -> AnswerLimit.whole(answer, READ_ON));
        }
        return page(tool, arguments.remove(List.of(PART.name(), OFFSET.name())))
                .thenApply(answer -> AnswerLimit.part(answer, part, offset, READ_ON));
    }

    /** A value that is no number stays, for the tool to refuse. */
    private static void cap(ObjectNode arguments, String name, int most) {
        JsonNode given = arguments.get(name);
        double value = given != null && given.isNumber() ? given.numberValue().doubleValue() : 1;
        if (given == null || value <= 0 || value > most) {
            arguments.put(name, most);
        }
    }

    /** Asks a tool that has pages of its own for a smaller page until one fits, so that its cursor stays true. */
    private CompletableFuture<JsonNode> page(Operation tool, ObjectNode arguments) {
        return send(tool, arguments).thenCompose(answer -> {
            int rows = answer.path("cards").size() + answer.path("events").size();
            boolean paged = tool.signature().all().stream()
                    .anyMatch(param -> param.name().equals("limit"));
            return !paged || rows <= 1 || AnswerLimit.fits(answer)
                    ? completedFuture(answer)
                    : page(tool, arguments.put("limit", rows / 2));
        });
    }

    private CompletableFuture<JsonNode> send(Operation tool, ObjectNode arguments) {
        return caller.call(tool.name(), arguments, operations.waits(tool.name(), arguments) ? withdrawn : null)
                .thenApply(JsonMapper.shared()::readTree);
    }
}
