package dev.workboard.protocol.http;

import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.workboard.domain.Values;
import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.RequestFault;
import dev.workboard.protocol.access.Caller;
import dev.workboard.protocol.access.Credentials;
import dev.workboard.protocol.access.Identity;
import dev.workboard.protocol.catalog.Catalog;
import dev.workboard.protocol.catalog.CommonParams;
import dev.workboard.protocol.param.Args;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Serves {@code POST /tools/invoke}, with the same request and response shapes as OpenClaw's route. */
final class ToolRoute extends Route {
    private static final Param<String> TOOL = Params.text("tool", 200, "");
    private static final Param<String> AGENT_ID = Params.text("agentId", 120, "");
    private static final Param<String> SESSION_KEY = Params.text("sessionKey", 512, "");
    private static final Signature BODY = Signature.needing(TOOL).and(AGENT_ID, SESSION_KEY, CommonParams.BRIEF);
    private static final Pattern AGENT_SESSION = Pattern.compile("agent:([^:]{1,120}):");

    private record TextContent(String type, String text) {}

    private record Result(
            List<TextContent> content, @JsonRawValue String details) {}

    private record ToolError(
            String type,
            String message,
            Map<String, Object> details,
            @Nullable Boolean retryable) {}

    private record ToolResponse(
            boolean ok, @Nullable Result result, @Nullable ToolError error) {}

    private final Catalog catalog;
    private final Credentials credentials;

    ToolRoute(Catalog catalog, Credentials credentials) {
        super("POST");
        this.catalog = catalog;
        this.credentials = credentials;
    }

    @Override
    CompletableFuture<?> answer(HttpServletRequest request) throws IOException {
        Identity identity = identify(credentials, request);
        JsonNode body = body(request);
        Args envelope = new Args(body, BODY);
        String tool = envelope.get(TOOL);
        if (tool == null) {
            throw Failure.invalidRequest(
                            RequestFault.MALFORMED_REQUEST,
                            "The body must be an object whose tool names the tool to call.")
                    .rejection();
        }
        JsonNode args = catalog.withRequestId(tool, body.path("args"), request.getHeader(Routes.REQUEST_ID_HEADER));
        Caller caller =
                identity.agent(agentOf(envelope), envelope.get(SESSION_KEY)).withSession(envelope.get(SESSION_KEY));
        if (catalog.operations().isTool(tool)
                && !catalog.operations().tool(tool).readOnly()) {
            caller.refuseIfReviewing();
        }
        CompletableFuture<String> call = catalog.useTool(tool, caller, args, envelope.get(CommonParams.BRIEF, false));
        return (catalog.operations().waits(tool, args) ? DisconnectMonitor.during(call, request) : call)
                .thenApply(json -> {
                    return new ToolResponse(true, new Result(List.of(new TextContent("text", json)), json), null);
                });
    }

    /** Returns the request's {@code agentId}, or else the agent that its session key names. */
    private static @Nullable String agentOf(Args envelope) {
        Matcher prefix = AGENT_SESSION.matcher(envelope.get(SESSION_KEY, ""));
        return Values.or(envelope.get(AGENT_ID), prefix.lookingAt() ? prefix.group(1) : null);
    }

    @Override
    Object explain(Failure failure) {
        String type = switch (failure.status()) {
            case 401 -> "unauthorized";
            case 403 -> "forbidden";
            case 404 -> "not_found";
            case 429, 503 -> "unavailable";
            default -> failure.code().equals("INVALID_REQUEST") ? "invalid_request" : "tool_error";
        };
        return new ToolResponse(
                false, null, new ToolError(type, failure.message(), failure.reasonDetails(), failure.retryable()));
    }
}
