package dev.workboard.protocol.dashboard;

import static dev.workboard.protocol.dashboard.DashboardOperations.INSTANCE_ID;
import static dev.workboard.protocol.dashboard.DashboardOperations.REVISION;
import static dev.workboard.protocol.dashboard.WidgetParams.NAME;
import static dev.workboard.protocol.param.Signature.needing;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.workboard.dashboards.ContentSecurityPolicy;
import dev.workboard.dashboards.McpServers;
import dev.workboard.dashboards.Tickets;
import dev.workboard.dashboards.WidgetHost;
import dev.workboard.domain.Json;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.dashboard.Capabilities;
import dev.workboard.domain.dashboard.Content;
import dev.workboard.domain.dashboard.Widget;
import dev.workboard.protocol.catalog.Answer;
import dev.workboard.protocol.catalog.Declarations;
import dev.workboard.protocol.catalog.Invocation;
import dev.workboard.protocol.catalog.OperationGroup;
import dev.workboard.protocol.param.ExactParams;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.session.SessionParams;
import dev.workboard.query.dashboard.ReadDashboard;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The operations for widgets that are apps of MCP servers, following the MCP Apps specification of 2026-01-26. */
public final class AppOperations implements OperationGroup {
    private static final int PAGE_LIMIT = 8 * 1024 * 1024;
    private static final Param<String> VIEW_ID = Params.text("viewId", 4096, "From `board.widget.appView`.");
    private static final Param<String> TOOL = Params.text("name", 269, "");
    private static final Param<JsonNode> ARGUMENTS = ExactParams.jsonObject("arguments", 256 * 1024, "");

    /** The answer of {@code board.widget.appView}. Its {@code tools} are those that the app may call now. */
    public record AppView(
            String viewId,
            long expiresAtMs,
            String html,
            List<JsonNode> tools,
            ContentSecurityPolicy csp,
            @JsonUnwrapped WidgetHost.SandboxAddress sandbox) {}

    private final WidgetHost host;

    public AppOperations(WidgetHost host) {
        this.host = host;
    }

    public static void declare(Declarations<AppOperations> all) {
        all.read(SessionParams.ON_SESSION.needingToo(NAME, REVISION, INSTANCE_ID), AppOperations::view)
                .strict()
                .answering(AppView.class)
                .gatewayMethod(
                        "board.widget.appView",
                        "`{viewId, expiresAtMs, html, tools, csp, sandboxUrl, sandboxPort}`. Fetches an MCP app's page, and leases a view of it for 10 minutes.");
        all.write(needing(VIEW_ID, TOOL).and(ARGUMENTS), AppOperations::callTool)
                .strict()
                .answering(Answer.ANY)
                .gatewayMethod("board.app.callTool", "The MCP result of a tool that the app is granted now.");
    }

    private CompletableFuture<?> view(Invocation call) {
        String key = SessionParams.target(call).sessionKey();
        return call.ask(new ReadDashboard(key))
                .thenApply(dashboard -> dashboard.widget(call.require(NAME)))
                .thenCompose(widget -> {
                    Content.App app = widget.content().app();
                    if (app == null
                            || widget.revision() != call.require(REVISION)
                            || !widget.instanceId().equals(call.require(INSTANCE_ID))) {
                        throw new Refusal(
                                Refusal.Reason.WIDGET_CHANGED,
                                "The widget " + widget.id()
                                        + " is no MCP app, or has changed. Read the dashboard again.");
                    }
                    return host.mcpServers.use(app.serverName(), client -> {
                        JsonNode page = page(client, app);
                        ContentSecurityPolicy policy = new ContentSecurityPolicy(
                                allowed(page.at("/_meta/ui/csp/connectDomains"), widget),
                                allowed(page.at("/_meta/ui/csp/resourceDomains"), widget));
                        long now = call.now();
                        return new AppView(
                                host.tickets().issue(Tickets.Use.APP, key, widget, now),
                                now + Tickets.Use.APP.lastsMs,
                                html(page),
                                callable(client, widget),
                                policy,
                                host.sandbox(policy));
                    });
                });
    }

    private static JsonNode page(McpSyncClient client, Content.App app) {
        return tree(client.readResource(McpSchema.ReadResourceRequest.builder(app.uiResourceUri())
                        .build()))
                .path("contents")
                .valueStream()
                .filter(content ->
                        content.path("mimeType").asString("").replace(" ", "").equalsIgnoreCase(McpServers.APP_TYPE))
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        Refusal.Reason.INVALID_MCP_APP,
                        app.uiResourceUri() + " is not an MCP app: its type must be " + McpServers.APP_TYPE + "."));
    }

    private static String html(JsonNode page) {
        String html = page.has("text")
                ? page.get("text").asString()
                : new String(Base64.getMimeDecoder().decode(page.path("blob").asString("")), UTF_8);
        if (html.length() > PAGE_LIMIT) {
            throw new Refusal(
                    Refusal.Reason.INVALID_MCP_APP,
                    "The app's page is longer than the limit of " + PAGE_LIMIT + " characters.");
        }
        return html;
    }

    /** Returns the origins that the app declares and an operator has also granted. */
    private static List<String> allowed(JsonNode declaredByApp, Widget widget) {
        return declaredByApp
                .valueStream()
                .flatMap(origin -> Capabilities.origin(origin.asString("")).stream())
                .filter(widget.granted().netOrigins()::contains)
                .distinct()
                .sorted()
                .toList();
    }

    /**
     * Returns the server's tools that the widget has been granted, apart from those that the server offers only to
     * models.
     */
    private static List<JsonNode> callable(McpSyncClient client, Widget widget) {
        return widget.granted().tools().isEmpty()
                ? List.of()
                : client.listTools().tools().stream()
                        .filter(tool -> widget.granted().tools().contains(tool.name()))
                        .map(AppOperations::tree)
                        .filter(tool -> {
                            JsonNode visibility = tool.at("/_meta/ui/visibility");
                            return visibility.isMissingNode()
                                    || visibility
                                            .valueStream()
                                            .anyMatch(audience ->
                                                    audience.asString("").equals("app"));
                        })
                        .toList();
    }

    private CompletableFuture<?> callTool(Invocation call) {
        String name = call.require(TOOL);
        Map<String, Object> arguments = JsonMapper.shared()
                .convertValue(
                        call.get(ARGUMENTS, Json.MAPPER.createObjectNode()),
                        new TypeReference<Map<String, Object>>() {});
        return host.tickets()
                .require(Tickets.Use.APP, call.require(VIEW_ID))
                .thenApply(Tickets.SessionWidget::widget)
                .thenCompose(widget -> {
                    WidgetPermissions.requireGrant(widget, name);
                    return host.mcpServers.use(
                            requireNonNull(widget.content().app()).serverName(), client -> {
                                if (callable(client, widget).stream()
                                        .noneMatch(tool ->
                                                tool.path("name").asString().equals(name))) {
                                    throw new Refusal(
                                            Refusal.Reason.UNKNOWN_CAPABILITY,
                                            "Its server offers no tool " + name + " to apps.");
                                }
                                return tree(client.callTool(McpSchema.CallToolRequest.builder(name)
                                        .arguments(arguments)
                                        .build()));
                            });
                });
    }

    private static JsonNode tree(Object value) {
        return JsonMapper.shared().valueToTree(value);
    }
}
