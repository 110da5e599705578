package dev.workboard.protocol.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Text;
import dev.workboard.domain.Values;
import dev.workboard.node.config.ToolSet;
import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.RequestFault;
import dev.workboard.node.wire.Wire;
import dev.workboard.protocol.access.Caller;
import dev.workboard.protocol.access.Credentials;
import dev.workboard.protocol.access.Origins;
import dev.workboard.protocol.catalog.Catalog;
import dev.workboard.protocol.catalog.CommonParams;
import dev.workboard.protocol.mcp.JsonRpc;
import dev.workboard.protocol.mcp.McpEndpoint;
import dev.workboard.protocol.mcp.ToolCaller;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Serves {@code /mcp}: it authenticates the caller, checks the message, and hands it to the {@link McpEndpoint}. */
final class McpRoute extends HttpServlet {
    private final Catalog catalog;
    private final Credentials credentials;
    private final Map<ToolSet, McpEndpoint> endpoints = new ConcurrentHashMap<>();
    private static final Param<ToolSet> TOOLS = Params.choice("tools", ToolSet.class, "");

    McpRoute(Catalog catalog, Credentials credentials) {
        this.catalog = catalog;
        this.credentials = credentials;
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        Caller caller;
        ToolSet offered;
        try {
            if (!Origins.allowed(request.getHeader("Origin"), request.getHeader("Host"))) {
                throw Failure.forbidden(RequestFault.FOREIGN_ORIGIN, "A page of another origin cannot use the tools.")
                        .rejection();
            }
            String agent = Text.trimToNull(requireNonNullElse(
                    Values.or(request.getHeader("X-Workboard-Agent"), inQuery(request, "agent")), ""));
            offered = TOOLS.parse(requireNonNullElse(inQuery(request, TOOLS.name()), "all"));
            caller = Route.identify(credentials, request)
                    .agent(agent == null ? null : CommonParams.OWNER_ID.parse(agent), null);
        } catch (RuntimeException refused) {
            Route.of("", any -> {
                        throw refused;
                    })
                    .service(request, response);
            return;
        }
        byte[] body = Route.bytes(request);
        if (!request.getMethod().equals("POST")) {
            response.setHeader("Allow", "POST");
            response.setStatus(HttpServletResponse.SC_METHOD_NOT_ALLOWED);
            return;
        }
        String revision = request.getHeader("MCP-Protocol-Version");
        Optional<byte[]> fault =
                McpEndpoint.refuseRevision(revision, body).or(() -> JsonRpc.fault(body, catalog.operations()));
        if (fault.isPresent()) {
            response.setStatus(
                    body.length > Wire.MAX_REQUEST_BYTES
                            ? HttpServletResponse.SC_REQUEST_ENTITY_TOO_LARGE
                            : HttpServletResponse.SC_BAD_REQUEST);
            write(fault.get(), response);
            return;
        }
        JsonNode message = Wire.read(body);
        ToolCaller tools = toolsFor(caller, request);
        if (McpEndpoint.isModernRequest(revision, message)) {
            endpoint(offered).serveModern(new BufferedJsonRequest(request, body), response, tools);
            return;
        }
        Optional<JsonNode> answer =
                endpoint(offered).answer(message, caller.actor(), tools).join();
        if (answer.isPresent()) {
            write(JsonMapper.shared().writeValueAsBytes(answer.get()), response);
        } else {
            response.setStatus(HttpServletResponse.SC_ACCEPTED);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // cancelling cannot fail
    private ToolCaller toolsFor(Caller caller, HttpServletRequest request) {
        return (tool, arguments, withdrawn) -> {
            CompletableFuture<String> call = catalog.useTool(tool, caller, arguments, true);
            if (withdrawn == null) {
                return call;
            }
            withdrawn.thenRun(() -> call.cancel(false));
            return DisconnectMonitor.during(call, request);
        };
    }

    private static void write(byte[] json, HttpServletResponse response) throws IOException {
        response.setContentType("application/json");
        response.getOutputStream().write(json);
    }

    /**
     * Reads {@code agent} from the query string. {@code getParameter} is avoided because it would also consume a body
     * that is labelled as a form.
     */
    private static @Nullable String inQuery(HttpServletRequest request, String name) {
        Matcher value = Pattern.compile("(?:^|&)" + name + "=([^&]*)")
                .matcher(requireNonNullElse(request.getQueryString(), ""));
        return value.find() ? URLDecoder.decode(value.group(1), UTF_8) : null;
    }

    /** The endpoint is built at first use, so that it does not slow the server's start. */
    private McpEndpoint endpoint(ToolSet set) {
        return endpoints.computeIfAbsent(
                set, absent -> McpEndpoint.overHttp(catalog.operations().offering(set)));
    }
}
