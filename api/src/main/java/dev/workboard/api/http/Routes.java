package dev.workboard.api.http;

import dev.workboard.api.access.Credentials;
import dev.workboard.api.catalog.Catalog;
import dev.workboard.api.catalog.OpenApi;
import dev.workboard.api.dashboard.WidgetHost;
import dev.workboard.api.metrics.Metrics;
import dev.workboard.api.wire.Failure;
import dev.workboard.domain.access.Scope;
import jakarta.servlet.Servlet;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletRegistration;
import java.util.Map;
import org.springframework.boot.web.servlet.ServletContextInitializer;

/** Which servlet answers at which path. */
public final class Routes implements ServletContextInitializer {
    /** Lets a caller of {@code /rpc} ask for fewer scopes than its token has. */
    public static final String SCOPES_HEADER = "X-Workboard-Scopes";

    private final Map<String, Servlet> servlets;

    public Routes(
            Catalog catalog, Credentials credentials, Metrics metrics, WidgetHost widgets, Runnable requireReady) {
        servlets = Map.of(
                "/rpc/*",
                new RpcRoute(catalog, credentials),
                "/tools/invoke",
                new ToolRoute(catalog, credentials),
                "/mcp",
                new McpRoute(catalog, credentials),
                "/workboard/*",
                new WebFiles(widgets),
                WebFiles.FILES + "*",
                new WebFiles(widgets),
                "/openapi.json",
                Route.of("GET", request -> OpenApi.document()),
                "/healthz",
                Route.of("GET", request -> Map.of("ok", true, "status", "live")),
                "/readyz",
                Route.of("GET", request -> {
                    requireReady.run();
                    return Map.of("ready", true);
                }),
                "/metrics",
                Route.of("GET", request -> {
                    Route.identify(credentials, request).operator(Scope.ALL).require(Scope.READ);
                    return new Route.Plain("text/plain; version=0.0.4; charset=utf-8", metrics.scrape());
                }),
                "/",
                Route.of("", request -> {
                    throw Failure.invalidRequest(
                                    404,
                                    "Nothing is here. Open /workboard in a browser; or use the WebSocket at /, POST /rpc/<method>, POST /tools/invoke or /mcp.")
                            .rejection();
                }));
    }

    @Override
    public void onStartup(ServletContext context) {
        servlets.forEach((path, servlet) -> {
            ServletRegistration.Dynamic registration = context.addServlet(path, servlet);
            registration.setAsyncSupported(true);
            registration.addMapping(path);
        });
    }
}
