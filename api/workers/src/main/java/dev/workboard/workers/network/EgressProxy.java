package dev.workboard.workers.network;

import dev.workboard.node.config.HostPattern;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jetty.http.HttpCompliance;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.AbstractConnector;
import org.eclipse.jetty.server.ConnectionFactory;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.DetectorConnectionFactory;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.SslConnectionFactory;
import org.eclipse.jetty.unixdomain.server.UnixDomainServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.ScheduledExecutorScheduler;
import org.jspecify.annotations.Nullable;

/** The HTTP proxy of this process's sandboxes. Each has a socket of its own, by which the proxy knows who asks. It runs only while one is open. */
public final class EgressProxy {
    /** The variables by which programs learn of further authorities to trust. */
    public static final List<String> TRUST_VARIABLES = List.of(
            "SSL_CERT_FILE",
            "NODE_EXTRA_CA_CERTS",
            "CURL_CA_BUNDLE",
            "REQUESTS_CA_BUNDLE",
            "AWS_CA_BUNDLE",
            "CODEX_CA_CERTIFICATE");

    static final int HEADER_BYTES = 64 << 10;

    /** Further connections of one sandbox wait, so that it cannot use up the server's. */
    private static final int MOST_CONNECTIONS = 512;

    /**
     * One sandbox's way into the proxy.
     *
     * @param authorities the certificates in PEM that the sandbox must trust, if the proxy reads any of its TLS
     */
    public record Entrance(SocketAddress address, Optional<String> authorities, Closeable closing) {}

    private final Map<String, String> environment;
    private final UpstreamProxy upstream;
    private @Nullable TrustedCertificates trusted;
    private @Nullable Server server;

    public EgressProxy(Map<String, String> environment) {
        this.environment = environment;
        upstream = new UpstreamProxy(environment);
    }

    /** Listens for one sandbox on a Unix socket, or without one on a free port of the machine's loopback. */
    public synchronized Entrance open(Egress egress, @Nullable Path socket) throws IOException {
        upstream.requireUsable();
        try {
            List<String> intercepted = egress.keys.origins().stream()
                    .filter(Origin::secure)
                    .map(origin -> origin.address().host())
                    .distinct()
                    .toList();
            ProviderCertificate certificate = intercepted.isEmpty() ? null : ProviderCertificate.forHosts(intercepted);
            Optional<String> authorities = certificate == null
                    ? Optional.empty()
                    : Optional.of(trusted().asPemWith(certificate.authority()));
            Server running = running();
            AbstractConnector connector = connector(running, socket, protocols(certificate));
            connector.setIdleTimeout(0);
            connector.addBean(egress);
            connector.addBean(new NetworkConnectionLimit(MOST_CONNECTIONS, connector));
            running.addConnector(connector);
            connector.start();
            return new Entrance(addressOf(connector), authorities, () -> close(running, connector));
        } catch (Exception e) {
            throw new IOException("Workboard's proxy did not start (" + e + ")", e);
        }
    }

    private TrustedCertificates trusted() throws IOException, GeneralSecurityException {
        if (trusted == null) {
            trusted = TrustedCertificates.of(environment);
        }
        return trusted;
    }

    private Server running() throws Exception {
        if (server == null) {
            QueuedThreadPool threads = new QueuedThreadPool(1000, 2);
            threads.setName("workboard-proxy");
            threads.setDaemon(true);
            threads.setStopTimeout(0);
            Server fresh = new Server(threads, new ScheduledExecutorScheduler("workboard-proxy-timer", true), null);
            fresh.setHandler(new TunnelHandler(
                    upstream, new ForwardingHandler(upstream, trusted().asKeyStore())));
            fresh.start();
            server = fresh;
        }
        return server;
    }

    private static ConnectionFactory[] protocols(@Nullable ProviderCertificate certificate) {
        HttpConfiguration neutral = new HttpConfiguration();
        neutral.setSendServerVersion(false);
        neutral.setSendDateHeader(false);
        neutral.setRequestHeaderSize(HEADER_BYTES);
        neutral.setMaxResponseHeaderSize(HEADER_BYTES);
        // The proxy gives paths no meaning, and a scoped npm package has an encoded slash in its own.
        neutral.setUriCompliance(UriCompliance.UNSAFE);
        // Maven and Gradle leave the port out of a tunnel's Host header. Only the request's target counts here.
        neutral.setHttpCompliance(HttpCompliance.RFC7230.with("proxy", HttpCompliance.Violation.MISMATCHED_AUTHORITY));
        neutral.addCustomizer(new SecureRequestCustomizer(false));
        HttpConnectionFactory http = new HttpConnectionFactory(neutral);
        if (certificate == null) {
            return new ConnectionFactory[] {http};
        }
        SslContextFactory.Server tls = new SslContextFactory.Server();
        tls.setKeyStore(certificate.keys());
        tls.setKeyStorePassword(ProviderCertificate.PASSWORD);
        return new ConnectionFactory[] {
            new DetectorConnectionFactory(new SslConnectionFactory(tls, http.getProtocol())), http
        };
    }

    private static AbstractConnector connector(Server server, @Nullable Path socket, ConnectionFactory[] protocols) {
        if (socket == null) {
            ServerConnector port = new ServerConnector(server, 0, 1, protocols);
            port.setHost("127.0.0.1");
            return port;
        }
        UnixDomainServerConnector file = new UnixDomainServerConnector(server, 0, 1, protocols);
        file.setUnixDomainPath(socket);
        file.setAcceptQueueSize(MOST_CONNECTIONS);
        return file;
    }

    private synchronized void close(Server running, AbstractConnector connector) throws IOException {
        // Jetty cannot stop on a thread that was interrupted, as that of a cancelled check is.
        boolean interrupted = Thread.interrupted();
        try {
            connector.stop();
            running.removeConnector(connector);
            if (running.getConnectors().length == 0) {
                server = null;
                running.stop();
            }
        } catch (Exception e) {
            throw new IOException("Workboard's proxy did not stop (" + e + ")", e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    static SocketAddress addressOf(Connector connector) {
        return connector instanceof UnixDomainServerConnector file
                ? UnixDomainSocketAddress.of(file.getUnixDomainPath())
                : new InetSocketAddress(InetAddress.getLoopbackAddress(), ((ServerConnector) connector).getLocalPort());
    }

    static Egress egressOf(Request request) {
        return request.getConnectionMetaData().getConnector().getBean(Egress.class);
    }

    static void refuse(HostPattern destination, Response response, Callback callback) {
        response.setStatus(HttpStatus.FORBIDDEN_403);
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, "text/plain").put(HttpHeader.CONNECTION, "close");
        Content.Sink.write(
                response,
                true,
                "Workboard's sandbox does not allow " + destination
                        + ". An operator can add it to isolation.network.\n",
                callback);
    }
}
