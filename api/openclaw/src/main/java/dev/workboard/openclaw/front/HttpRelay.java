package dev.workboard.openclaw.front;

import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.proxy.ProxyHandler;
import org.eclipse.jetty.server.Request;

/** Passes HTTP to the Gateway, with {@code Host} and {@code Origin} as they were sent. */
final class HttpRelay extends ProxyHandler.Reverse {
    private final Upstream upstream;

    HttpRelay(Upstream upstream) {
        super(upstream::target);
        this.upstream = upstream;
        setViaHost("workboard"); // otherwise Jetty looks up this machine's name
    }

    @Override
    protected void configureHttpClient(HttpClient client) {
        Upstream.makeNeutral(client);
    }

    /**
     * Sets {@code X-Forwarded-For} as {@link Upstream} decides, in place of the {@code Via} and {@code Forwarded} that
     * Jetty would add.
     */
    @Override
    protected void addProxyHeaders(Request received, org.eclipse.jetty.client.Request relayed) {
        relayed.headers(headers -> upstream.setForwardedFor(received, headers));
    }
}
