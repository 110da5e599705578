package dev.workboard.protocol.http;

import dev.workboard.domain.access.Scope;
import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.RequestFault;
import dev.workboard.protocol.access.Caller;
import dev.workboard.protocol.access.Credentials;
import dev.workboard.protocol.catalog.Catalog;
import dev.workboard.protocol.catalog.OpenApi;
import dev.workboard.protocol.metrics.Metrics;
import dev.workboard.protocol.signin.SignIn;
import jakarta.servlet.Servlet;
import java.util.Map;

/** Which servlet answers at which path of the protocol. */
public final class Routes {
    /** Lets a caller of {@code /rpc} ask for fewer scopes than its token has. */
    public static final String SCOPES_HEADER = "X-Workboard-Scopes";

    /** Stands for the parameter {@code requestId}. */
    public static final String REQUEST_ID_HEADER = "Idempotency-Key";

    private final Map<String, Servlet> servlets;

    public Routes(Catalog catalog, Credentials credentials, SignIn signIn, Metrics metrics, Runnable requireReady) {
        servlets = Map.of(
                "/rpc/*",
                new RpcRoute(catalog, credentials),
                "/tools/invoke",
                new ToolRoute(catalog, credentials),
                "/auth/*",
                new SignInRoute(signIn, credentials),
                "/mcp",
                new McpRoute(catalog, credentials),
                "/openapi.json",
                Route.of("GET", request -> OpenApi.document(catalog.operations())),
                "/healthz",
                Route.of("GET", request -> Map.of("ok", true, "status", "live")),
                "/readyz",
                Route.of("GET", request -> {
                    requireReady.run();
                    return Map.of("ready", true);
                }),
                "/metrics",
                Route.of("GET", request -> {
                    Caller caller = Route.identify(credentials, request).operator(Scope.ALL);
                    caller.require(Scope.READ);
                    caller.actor().boardAccess().requireAll();
                    return new Route.Plain("text/plain; version=0.0.4; charset=utf-8", metrics.scrape());
                }),
                "/",
                Route.of("", request -> {
                    if (request.getRequestURI().equals("/")
                            && String.valueOf(request.getHeader("Accept")).contains("text/html")) {
                        return new Route.Redirect("/workboard");
                    }
                    throw Failure.invalidRequest(
                                    404,
                                    RequestFault.UNKNOWN_ROUTE,
                                    "Nothing is here. Open /workboard in a browser; or use the WebSocket at /, POST /rpc/<method>, POST /tools/invoke or /mcp.")
                            .rejection();
                }));
    }

    /** Returns the servlets by their path patterns. */
    public Map<String, Servlet> servlets() {
        return servlets;
    }
}
