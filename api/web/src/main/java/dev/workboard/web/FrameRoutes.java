package dev.workboard.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.workboard.dashboards.ContentSecurityPolicy;
import dev.workboard.dashboards.FrameUrls;
import dev.workboard.dashboards.Tickets;
import dev.workboard.dashboards.WidgetHost;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.access.Scope;
import dev.workboard.domain.dashboard.Capabilities;
import dev.workboard.domain.dashboard.Widget;
import dev.workboard.domain.session.SessionKey;
import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.RequestFault;
import dev.workboard.node.wire.Wire;
import dev.workboard.protocol.access.Credentials;
import dev.workboard.query.bus.Queries;
import dev.workboard.query.dashboard.ReadCanvas;
import dev.workboard.query.dashboard.ReadWidgetPage;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.URIUtil;
import org.jspecify.annotations.Nullable;

/** Serves widgets' pages on the main port, and on the sandbox's port nothing but the sandbox. */
public final class FrameRoutes extends Handler.Wrapper {
    public static final String SANDBOX_CONNECTOR = "sandbox";
    private static final String ROOT = FrameUrls.ROOT;
    private static final Pattern FRAME =
            Pattern.compile(ROOT + "board/(?:([^/]+)/([^/]+)/index\\.html|([^/]+)/([^/]+)/([^/]+)/)");
    private static final Pattern CANVAS = Pattern.compile(ROOT + "canvas/documents/([\\w-]+)/index\\.html");
    private static final byte[] REDACTED = "<p class=\"muted\">This widget was redacted.</p>".getBytes(UTF_8);

    /**
     * A page with its content security policy. A widget's policy includes {@code sandbox}, so even when it is opened
     * outside its frame, it has no origin and cannot reach what the web UI stores.
     */
    private record Page(String html, String policy) {
        static Page widget(String title, Capabilities granted, byte[] html) {
            ContentSecurityPolicy policy = ContentSecurityPolicy.of(granted);
            return new Page(
                    WidgetDocuments.widget(title, policy, html), policy.directives() + "; sandbox allow-scripts");
        }
    }

    private final Queries queries;
    private final WidgetHost widgets;
    private final Credentials credentials;

    public FrameRoutes(Queries queries, WidgetHost widgets, Credentials credentials) {
        this.queries = queries;
        this.widgets = widgets;
        this.credentials = credentials;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // the callback handles both outcomes
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        boolean inSandbox = SANDBOX_CONNECTOR.equals(
                request.getConnectionMetaData().getConnector().getName());
        if (!inSandbox && !String.valueOf(request.getHttpURI().getPath()).startsWith(ROOT)) {
            return super.handle(request, response, callback);
        }
        completedFuture(request)
                .thenCompose(asked -> page(asked, inSandbox))
                .whenComplete((page, thrown) -> respond(response, callback, page, thrown));
        return true;
    }

    private CompletableFuture<Page> page(Request request, boolean inSandbox) {
        String path = request.getHttpURI().getPath();
        Matcher frame = FRAME.matcher(path);
        Matcher canvas = CANVAS.matcher(path);
        if (inSandbox ? !path.equals(ContentSecurityPolicy.SANDBOX_PATH) : !frame.matches() && !canvas.matches()) {
            throw Failure.invalidRequest(404, RequestFault.UNKNOWN_ROUTE, "Nothing is here.")
                    .rejection();
        }
        if (!List.of("GET", "HEAD").contains(request.getMethod())) {
            throw Failure.invalidRequest(405, RequestFault.WRONG_HTTP_METHOD, "Use GET here.")
                    .rejection();
        }
        if (inSandbox) {
            return completedFuture(new Page(
                    WidgetDocuments.SANDBOX,
                    ContentSecurityPolicy.decode(parameter(request, "csp"))
                            .orElseThrow(
                                    () -> Failure.invalidRequest(RequestFault.MALFORMED_REQUEST, "csp is not a policy.")
                                            .rejection())
                            .directives()));
        }
        return frame.matches() ? frame(frame, parameter(request, "bt")) : canvas(request, canvas.group(1));
    }

    /**
     * Returns a query parameter without URL-decoding it. Both that are read here, {@code csp} and {@code bt}, are in
     * base64url.
     */
    private static String parameter(Request request, String name) {
        Matcher value = Pattern.compile("(?:^|&)" + name + "=([^&]*)")
                .matcher(requireNonNullElse(request.getHttpURI().getQuery(), ""));
        return value.find() ? value.group(1) : "";
    }

    private CompletableFuture<Page> frame(Matcher path, String ticket) {
        List<String> named = IntStream.rangeClosed(1, path.groupCount())
                .mapToObj(path::group)
                .filter(Objects::nonNull)
                .map(URIUtil::decodePath)
                .toList();
        return widgets.tickets().widgetOf(Tickets.Use.FRAME, ticket).thenCompose(found -> {
            Widget widget = found.filter(ticketed -> names(named, ticketed))
                    .orElseThrow(() -> Failure.invalidRequest(
                                    401,
                                    new Refusal(
                                            Refusal.Reason.INVALID_TICKET,
                                            "The ticket is missing, stale, or for another widget."))
                            .rejection())
                    .widget();
            return queries.ask(new ReadWidgetPage(widget))
                    .thenApply(html -> Page.widget(
                            requireNonNullElse(widget.title(), widget.id()), widget.granted(), html.orElse(REDACTED)));
        });
    }

    /** Whether the path's segments name the ticket's session and widget. They may name the session's agent first. */
    private static boolean names(List<String> path, Tickets.SessionWidget ticketed) {
        return path.equals(List.of(
                        SessionKey.agentOf(ticketed.sessionKey()),
                        ticketed.sessionKey(),
                        ticketed.widget().id())
                .subList(3 - path.size(), 3));
    }

    private CompletableFuture<Page> canvas(Request request, String id) {
        credentials
                .identify(
                        Credentials.bearer(request.getHeaders().get(HttpHeader.AUTHORIZATION)),
                        Request.getRemoteAddr(request))
                .operator(Scope.ALL)
                .require(Scope.READ);
        return queries.ask(new ReadCanvas(id))
                .thenApply(found -> found.map(
                                shown -> Page.widget(shown.getKey().title(), Capabilities.NONE, shown.getValue()))
                        .orElseThrow(() -> Failure.invalidRequest(
                                        404, new Refusal(Refusal.Reason.CONTENT_GONE, "That widget is no longer kept."))
                                .rejection()));
    }

    private static void respond(Response response, Callback callback, @Nullable Page page, @Nullable Throwable thrown) {
        HttpFields.Mutable headers = response.getHeaders()
                .put("X-Content-Type-Options", "nosniff")
                .put("Referrer-Policy", "no-referrer")
                .put(HttpHeader.CACHE_CONTROL, "no-cache");
        byte[] body;
        if (page == null) {
            Failure failure = Failure.of(requireNonNull(thrown));
            response.setStatus(failure.status());
            if (!response.getRequest().consumeAvailable()) {
                response.getHeaders().put(HttpHeader.CONNECTION, "close");
            }
            headers.put(HttpHeader.CONTENT_TYPE, "application/json");
            body = Wire.write(Map.of("error", failure));
        } else {
            headers.put(HttpHeader.CONTENT_TYPE, "text/html; charset=utf-8")
                    .put("Access-Control-Allow-Origin", "*")
                    .put("Content-Security-Policy", page.policy)
                    .put("Permissions-Policy", "camera=(), microphone=(), geolocation=()");
            body = page.html.getBytes(UTF_8);
        }
        response.write(true, ByteBuffer.wrap(body), callback);
    }
}
