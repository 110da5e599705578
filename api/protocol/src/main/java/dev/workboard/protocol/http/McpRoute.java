package dev.workboard.protocol.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Text;
import dev.workboard.domain.Values;
import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.RequestFault;
import dev.workboard.node.wire.Wire;
import dev.workboard.protocol.access.Credentials;
import dev.workboard.protocol.access.Origins;
import dev.workboard.protocol.catalog.Catalog;
import dev.workboard.protocol.catalog.CommonParams;
import dev.workboard.protocol.mcp.HttpMcp;
import dev.workboard.protocol.mcp.JsonRpc;
import jakarta.servlet.Servlet;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Serves {@code /mcp}: it authenticates the caller, checks the message, and hands the request to the MCP SDK. */
final class McpRoute extends HttpServlet {
    private final Catalog catalog;
    private final Credentials credentials;
    private @Nullable Servlet sdk;

    McpRoute(Catalog catalog, Credentials credentials) {
        this.catalog = catalog;
        this.credentials = credentials;
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response)
            throws IOException, ServletException {
        try {
            if (!Origins.allowed(request.getHeader("Origin"), request.getHeader("Host"))) {
                throw Failure.forbidden(RequestFault.FOREIGN_ORIGIN, "A page of another origin cannot use the tools.")
                        .rejection();
            }
            String agent = Text.trimToNull(
                    requireNonNullElse(Values.or(request.getHeader("X-Workboard-Agent"), agentInQuery(request)), ""));
            request.setAttribute(
                    HttpMcp.CALLER,
                    Route.identify(credentials, request)
                            .agent(agent == null ? null : CommonParams.OWNER_ID.parse(agent), null));
        } catch (RuntimeException refused) {
            Route.of("", any -> {
                        throw refused;
                    })
                    .service(request, response);
            return;
        }
        byte[] body = Route.bytes(request);
        Optional<byte[]> fault =
                request.getMethod().equals("POST") ? JsonRpc.fault(body, catalog.operations()) : Optional.empty();
        if (fault.isPresent()) {
            response.setStatus(
                    body.length > Wire.MAX_REQUEST_BYTES
                            ? HttpServletResponse.SC_REQUEST_ENTITY_TOO_LARGE
                            : HttpServletResponse.SC_BAD_REQUEST);
            response.setContentType("application/json");
            response.getOutputStream().write(fault.get());
        } else {
            sdk().service(new BufferedJsonRequest(request, body), response);
        }
    }

    /**
     * Reads {@code agent} from the query string. {@code getParameter} is avoided because it would also consume a body
     * that is labelled as a form.
     */
    private static @Nullable String agentInQuery(HttpServletRequest request) {
        Matcher agent =
                Pattern.compile("(?:^|&)agent=([^&]*)").matcher(requireNonNullElse(request.getQueryString(), ""));
        return agent.find() ? URLDecoder.decode(agent.group(1), UTF_8) : null;
    }

    /** Returns the SDK's servlet. It is built at first use, so that it does not slow the server's start. */
    private synchronized Servlet sdk() {
        if (sdk == null) {
            sdk = HttpMcp.servlet(catalog);
        }
        return sdk;
    }
}
