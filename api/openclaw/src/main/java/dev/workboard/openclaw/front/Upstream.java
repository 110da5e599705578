package dev.workboard.openclaw.front;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.http.HttpCookieStore;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpURI;
import org.eclipse.jetty.server.Request;

/**
 * Decides where a request is forwarded to, and which client address the Gateway is told. The Gateway trusts a request
 * from this machine that has no forwarding header as its own operator's, so the header must never be left out by
 * mistake.
 */
record Upstream(URI gateway, boolean trustLoopback) {
    static final Duration IDLE = Duration.ofMinutes(5);

    /**
     * The address that is reported for a loopback client which is not trusted. The Gateway refuses a forwarded loopback
     * address, and takes this one, which is reserved for documentation, for remote.
     */
    private static final String REMOTE_PLACEHOLDER = "192.0.2.1";

    private static final Pattern FORWARDING = Pattern.compile("forwarded|x-forwarded-.*|x-real-ip|tailscale-.*");

    HttpURI target(Request request) {
        return HttpURI.build()
                .scheme(gateway.getScheme().replace("ws", "http"))
                .host(gateway.getHost())
                .port(gateway.getPort())
                .path(request.getHttpURI().getPath())
                .query(request.getHttpURI().getQuery());
    }

    /**
     * Whether the request is for the path of the Gateway's own protocol. On another path a plugin may answer, and its
     * hello would prove nothing about the client.
     */
    boolean isOwnSocket(Request request) {
        return withoutLastSlash(request.getHttpURI().getPath()).equals(withoutLastSlash(gateway.getRawPath()));
    }

    /** Replaces what the client says about its address with what the socket says. */
    void setForwardedFor(Request request, HttpFields.Mutable headers) {
        request.getHeaders().stream().filter(Upstream::isForwarding).forEach(field -> headers.remove(field.getName()));
        InetAddress peer = ((InetSocketAddress) request.getConnectionMetaData().getRemoteSocketAddress()).getAddress();
        forwardedFor(peer, request.getHeaders()).ifPresent(address -> headers.put(HttpHeader.X_FORWARDED_FOR, address));
    }

    Optional<String> forwardedFor(InetAddress peer, HttpFields sent) {
        if (!peer.isLoopbackAddress()) {
            return Optional.of(peer.getHostAddress().replaceFirst("%.*", ""));
        }
        // Remote clients behind an SSH tunnel or another proxy arrive from loopback too, so it is not trusted by
        // default.
        return trustLoopback && sent.stream().noneMatch(Upstream::isForwarding)
                ? Optional.empty()
                : Optional.of(REMOTE_PLACEHOLDER);
    }

    /**
     * Configures an HTTP client to keep no cookies, follow no redirects and add no headers of its own, since it carries
     * the requests of all callers.
     */
    static void makeNeutral(HttpClient client) {
        client.setFollowRedirects(false);
        client.setHttpCookieStore(new HttpCookieStore.Empty());
        client.setUserAgentField(null);
        client.setDefaultRequestContentType(null);
        client.setIdleTimeout(IDLE.toMillis());
        client.setMaxConnectionsPerDestination(1024);
        client.setMaxRequestHeadersSize(16 * 1024);
    }

    private static boolean isForwarding(HttpField field) {
        return FORWARDING.matcher(field.getLowerCaseName()).matches();
    }

    private static String withoutLastSlash(String path) {
        return path.replaceFirst("/$", "");
    }
}
