package dev.workboard.api.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.workboard.api.access.Credentials;
import dev.workboard.api.catalog.Catalog;
import dev.workboard.api.param.Args;
import dev.workboard.api.param.Param;
import dev.workboard.api.param.Params;
import dev.workboard.api.param.Signature;
import dev.workboard.api.wire.Failure;
import dev.workboard.api.wire.Wire;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** {@code POST /tools/invoke}, in the shapes of OpenClaw's route. */
final class ToolRoute extends Route {
    private static final Param<String> TOOL = Params.text("tool", 200, "");
    private static final Param<String> AGENT_ID = Params.text("agentId", 120, "");
    private static final Param<String> SESSION_KEY = Params.text("sessionKey", 512, "");
    private static final Signature BODY = Signature.needing(TOOL).and(AGENT_ID, SESSION_KEY);
    private static final Pattern AGENT_SESSION = Pattern.compile("agent:([^:]{1,120}):");

    private record Content(String type, String text) {}

    private record Result(
            List<Content> content, @JsonRawValue String details) {}

    private record Problem(
            String type, String message, @Nullable Boolean retryable) {}

    private record Outcome(
            boolean ok, @Nullable Result result, @Nullable Problem error) {}

    private final Catalog catalog;
    private final Credentials credentials;

    ToolRoute(Catalog catalog, Credentials credentials) {
        super("POST");
        this.catalog = catalog;
        this.credentials = credentials;
    }

    @Override
    CompletableFuture<?> answer(HttpServletRequest request) throws IOException {
        credentials.verify(token(request));
        JsonNode body = body(request);
        Args envelope = new Args(body, BODY);
        String tool = envelope.get(TOOL);
        if (tool == null) {
            throw Failure.invalidRequest("The body must be an object whose tool names the tool to call.")
                    .rejection();
        }
        return catalog.useTool(tool, credentials.agent(token(request), agentOf(envelope)), body.path("args"))
                .thenApply(details -> {
                    String json = new String(Wire.write(details), UTF_8);
                    return new Outcome(true, new Result(List.of(new Content("text", json)), json), null);
                });
    }

    /** The agent id, else the one in the session key, else the session key itself. */
    private static String agentOf(Args envelope) {
        String session = envelope.get(SESSION_KEY, "main");
        Matcher prefix = AGENT_SESSION.matcher(session);
        return envelope.get(AGENT_ID, prefix.lookingAt() ? prefix.group(1) : session);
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
        return new Outcome(false, null, new Problem(type, failure.message(), failure.retryable()));
    }
}
