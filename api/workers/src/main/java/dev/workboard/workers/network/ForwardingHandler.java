package dev.workboard.workers.network;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.node.config.HostPattern;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ListIterator;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.HttpScheme;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.HttpURI;
import org.eclipse.jetty.proxy.ProxyHandler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** Passes on the requests that the proxy can read: those in plain HTTP, and those to a provider, in which it replaces the stand-in keys. */
final class ForwardingHandler extends ProxyHandler.Forward {

    /** A model may be silent for many minutes before it answers. */
    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(30);

    private final UpstreamProxy upstream;
    private final KeyStore trusted;

    ForwardingHandler(UpstreamProxy upstream, KeyStore trusted) {
        this.upstream = upstream;
        this.trusted = trusted;
        setViaHost("workboard"); // otherwise Jetty looks up this machine's name
        setUseServerThreadPool(true);
    }

    /** Deciding on a host may wait for a package manager's answer. */
    @Override
    public InvocationType getInvocationType() {
        return InvocationType.BLOCKING;
    }

    @Override
    protected void configureHttpClient(HttpClient client) {
        super.configureHttpClient(client);
        OutboundHttp.configure(client, upstream, trusted);
        client.setUserAgentField(null);
        client.setDefaultRequestContentType(null);
        client.setIdleTimeout(LONGEST_SILENCE.toMillis());
        client.setMaxConnectionsPerDestination(1024);
        client.setMaxRequestHeadersSize(EgressProxy.HEADER_BYTES);
        client.setMaxResponseHeadersSize(EgressProxy.HEADER_BYTES);
    }

    private static Origin originOf(Request request) {
        HttpURI uri = request.getHttpURI();
        return Origin.of(HttpScheme.HTTPS.is(uri.getScheme()), requireNonNullElse(uri.getHost(), ""), uri.getPort());
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) {
        HostPattern destination = originOf(request).address();
        if (!EgressProxy.egressOf(request).admits(destination)) {
            EgressProxy.refuse(destination, response, callback);
        } else if (request.getHeaders().contains(HttpHeader.UPGRADE, "websocket")) {
            // At this status Codex goes on in plain requests at once.
            Response.writeError(request, response, callback, HttpStatus.UPGRADE_REQUIRED_426);
        } else {
            return super.handle(request, response, callback);
        }
        return true;
    }

    /** The request goes to exactly the origin that was admitted, and its path is passed on as it came. */
    @Override
    protected org.eclipse.jetty.client.Request newProxyToServerRequest(Request request, HttpURI uri) {
        Origin origin = originOf(request);
        Egress egress = EgressProxy.egressOf(request);
        return getHttpClient()
                .newRequest(origin.address().host(), origin.address().port())
                .scheme(origin.secure() ? "https" : "http")
                .path(uri.getPathQuery())
                .method(request.getMethod())
                .onRequestHeaders(connected -> egress.reached(origin.address()))
                .tag(egress.isWorkboard(origin.address()) ? OutboundHttp.DIRECT : null);
    }

    /** The answer to {@code TRACE} repeats the request's headers, so that method gets no key. */
    @Override
    protected void addProxyHeaders(Request request, org.eclipse.jetty.client.Request relayed) {
        ApiKeys keys = EgressProxy.egressOf(request).keys;
        Origin origin = originOf(request);
        relayed.headers(headers -> {
            headers.remove(HttpHeader.HOST);
            for (ListIterator<HttpField> each = headers.listIterator(); each.hasNext(); ) {
                HttpField header = each.next();
                if (header.getLowerCaseName().matches("authorization|(x-)?(\\w+-)?api-?key")
                        && !HttpMethod.TRACE.is(request.getMethod())) {
                    each.set(new HttpField(header.getName(), keys.revealIn(header.getValue(), origin)));
                }
            }
        });
    }
}
