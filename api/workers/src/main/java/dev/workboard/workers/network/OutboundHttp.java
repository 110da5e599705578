package dev.workboard.workers.network;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.HttpProxy;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.HttpScheme;
import org.eclipse.jetty.util.ssl.SslContextFactory;

/** Makes an HTTP client go out as the machine's own programs do: through its proxy, and trusting its authorities. */
public final class OutboundHttp {
    /** The tag of a request that must not go through the proxy. */
    static final String DIRECT = "direct";

    private OutboundHttp() {}

    public static void configure(HttpClient client, Map<String, String> environment) throws IOException {
        try {
            configure(
                    client,
                    new UpstreamProxy(environment),
                    TrustedCertificates.of(environment).asKeyStore());
        } catch (GeneralSecurityException e) {
            throw new IOException("The machine's certificates cannot be read: " + e.getMessage(), e);
        }
    }

    static void configure(HttpClient client, UpstreamProxy upstream, KeyStore trusted) {
        SslContextFactory.Client tls = new SslContextFactory.Client();
        tls.setTrustStore(trusted);
        client.setSslContextFactory(tls);
        for (boolean secure : List.of(true, false)) {
            upstream.server(secure)
                    .ifPresent(proxy -> client.getProxyConfiguration().addProxy(route(upstream, proxy, secure)));
        }
        // This also sees the CONNECT with which the client opens a tunnel. A request inside a tunnel must not carry the
        // proxy's password.
        client.getRequestListeners().addBeginListener(sent -> {
            Origin origin = Origin.of(HttpScheme.HTTPS.is(sent.getScheme()), sent.getHost(), sent.getPort());
            Optional<UpstreamProxy.Server> proxy = HttpMethod.CONNECT.is(sent.getMethod())
                    ? upstream.server(true)
                    : upstream.serverFor(origin).filter(any -> !origin.secure() && !DIRECT.equals(sent.getTag()));
            proxy.map(UpstreamProxy.Server::authorization)
                    .ifPresent(value -> sent.headers(headers -> headers.put(HttpHeader.PROXY_AUTHORIZATION, value)));
        });
    }

    private static HttpProxy route(UpstreamProxy upstream, UpstreamProxy.Server proxy, boolean secure) {
        return new HttpProxy(proxy.address().host(), proxy.address().port()) {
            @Override
            public boolean matches(org.eclipse.jetty.client.Origin to) {
                Origin origin = Origin.of(
                        HttpScheme.HTTPS.is(to.getScheme()),
                        to.getAddress().getHost(),
                        to.getAddress().getPort());
                return origin.secure() == secure
                        && !DIRECT.equals(to.getTag())
                        && !origin.address().equals(proxy.address())
                        && upstream.serverFor(origin).isPresent();
            }
        };
    }
}
