package dev.workboard.openclaw.front;

import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.ProxyAuthenticationProtocolHandler;
import org.eclipse.jetty.client.RedirectProtocolHandler;
import org.eclipse.jetty.client.WWWAuthenticationProtocolHandler;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.core.Configuration;
import org.eclipse.jetty.websocket.core.CoreSession;
import org.eclipse.jetty.websocket.core.WebSocketComponents;
import org.eclipse.jetty.websocket.core.client.CoreClientUpgradeRequest;
import org.eclipse.jetty.websocket.core.client.WebSocketCoreClient;
import org.eclipse.jetty.websocket.core.server.Handshaker;
import org.eclipse.jetty.websocket.core.server.WebSocketNegotiator;

/** Opens a socket to the Gateway for each client that asks for one, and accepts the client only if the Gateway does. */
final class SocketRelay extends Handler.Wrapper {
    /** Headers that concern one connection only. */
    private static final Pattern HOP = Pattern.compile(
            "connection|upgrade|keep-alive|te|trailer|transfer-encoding|content-length|expect|proxy-.*|sec-websocket-.*");

    private static final int UPGRADE_SECONDS = 30;

    private final Upstream upstream;
    private final Tunnels tunnels;
    private final Handshaker handshaker = Handshaker.newInstance();
    private final WebSocketComponents components = new WebSocketComponents();
    private final Configuration.ConfigurationCustomizer limits = new Configuration.ConfigurationCustomizer();
    private final WebSocketCoreClient sockets;

    SocketRelay(Upstream upstream, Tunnels tunnels, Handler http) {
        super(http);
        this.upstream = upstream;
        this.tunnels = tunnels;
        limits.setIdleTimeout(Duration.ofSeconds(90)); // three of the Gateway's ticks
        limits.setMaxFrameSize(1024 * 1024);
        HttpClient client = new HttpClient();
        Upstream.makeNeutral(client);
        sockets = new WebSocketCoreClient(client, components);
        addBean(sockets);
    }

    @Override
    protected void doStart() throws Exception {
        super.doStart();
        // Starting the HTTP client installs decoders and handlers that would consume a refusal meant for our caller.
        HttpClient client = sockets.getHttpClient();
        client.getContentDecoderFactories().clear();
        List.of(
                        RedirectProtocolHandler.NAME,
                        WWWAuthenticationProtocolHandler.NAME,
                        ProxyAuthenticationProtocolHandler.NAME)
                .forEach(client.getProtocolHandlers()::remove);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // the callback handles both outcomes
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        if (!handshaker.isWebSocketUpgradeRequest(request)) {
            return super.handle(request, response, callback);
        }
        Tunnel tunnel = new Tunnel(tunnels, upstream.isOwnSocket(request));
        URI target = URI.create(upstream.target(request).asString().replaceFirst("^http", "ws"));
        CoreClientUpgradeRequest upgrade = CoreClientUpgradeRequest.from(sockets, target, tunnel.gatewayEnd());
        upgrade.setConfiguration(limits);
        upgrade.timeout(UPGRADE_SECONDS, TimeUnit.SECONDS);
        upgrade.headers(headers -> copyHeaders(request, headers));
        upgrade.setSubProtocols(request.getHeaders().getCSV(HttpHeader.SEC_WEBSOCKET_SUBPROTOCOL, false));
        RefusedUpgrade refusal = new RefusedUpgrade();
        upgrade.addListener(refusal);
        sockets.connect(upgrade).whenComplete((gateway, failure) -> {
            if (failure == null) {
                accept(tunnel, gateway, request, response, callback);
            } else {
                refusal.passOn(response, callback);
            }
        });
        return true;
    }

    private void copyHeaders(Request request, HttpFields.Mutable headers) {
        request.getHeaders().stream()
                .filter(field -> !HOP.matcher(field.getLowerCaseName()).matches())
                .forEach(headers::add);
        upstream.setForwardedFor(request, headers);
    }

    private void accept(Tunnel tunnel, CoreSession gateway, Request request, Response response, Callback callback) {
        WebSocketNegotiator negotiator = (asked, answer, done) -> {
            answer.setExtensions(List.of());
            if (gateway.getNegotiatedSubProtocol() != null) {
                answer.setAcceptedSubProtocol(gateway.getNegotiatedSubProtocol());
            }
            return tunnel.clientEnd();
        };
        try {
            if (!handshaker.upgradeRequest(negotiator, request, response, callback, components, limits)) {
                gateway.abort();
                Response.writeError(request, response, callback, HttpStatus.BAD_REQUEST_400);
            }
        } catch (RuntimeException e) {
            gateway.abort();
            Response.writeError(request, response, callback, e);
        }
    }
}
