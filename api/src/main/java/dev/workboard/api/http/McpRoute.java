package dev.workboard.api.http;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.api.access.Credentials;
import dev.workboard.api.access.Origins;
import dev.workboard.api.catalog.Catalog;
import dev.workboard.api.catalog.Common;
import dev.workboard.api.mcp.HttpMcp;
import dev.workboard.api.wire.Failure;
import dev.workboard.domain.Text;
import dev.workboard.domain.Values;
import jakarta.servlet.Servlet;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** {@code /mcp}: admits the caller, and hands the request to the SDK. */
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
                throw Failure.forbidden("A page of another origin cannot use the tools.")
                        .rejection();
            }
            String agent = Text.trimToNull(requireNonNullElse(
                    Values.or(request.getHeader("X-Workboard-Agent"), request.getParameter("agent")), ""));
            request.setAttribute(
                    HttpMcp.CALLER,
                    Route.identify(credentials, request)
                            .agent(agent == null ? null : Common.OWNER_ID.parse(agent), null));
        } catch (RuntimeException refused) {
            Route.of("", any -> {
                        throw refused;
                    })
                    .service(request, response);
            return;
        }
        sdk().service(request, response);
    }

    /** Built at first use, which keeps it out of the server's start. */
    private synchronized Servlet sdk() {
        if (sdk == null) {
            sdk = HttpMcp.servlet(catalog);
        }
        return sdk;
    }
}
