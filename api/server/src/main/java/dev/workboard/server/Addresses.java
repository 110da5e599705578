package dev.workboard.server;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Values;
import dev.workboard.node.config.Settings;
import dev.workboard.node.config.SetupException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Where the server is to listen, and once it does, the URLs at which it is reached. */
final class Addresses {
    private static final Logger LOG = LoggerFactory.getLogger(Addresses.class);

    final InetSocketAddress main;
    final int sandboxPort;
    final Tls tls;
    private final CompletableFuture<String> url = new CompletableFuture<>();
    private final CompletableFuture<String> localUrl = new CompletableFuture<>();
    private volatile @Nullable String frontUrl;

    Addresses(Server.Options options, Settings settings) {
        main = chosen(options, settings);
        sandboxPort = requireNonNullElse(settings.sandbox().port(), 0);
        tls = new Tls(settings.tls());
        if (!tls.on() && !main.getAddress().isLoopbackAddress()) {
            LOG.warn(
                    "Listening on {} without TLS, so tokens cross the network in the clear. Set tls.certificate and tls.key, or put a proxy with TLS before it.",
                    main.getHostString());
        }
    }

    private static InetSocketAddress chosen(Server.Options options, Settings settings) {
        int port = requireNonNullElse(Values.or(options.port(), settings.port()), Server.DEFAULT_PORT);
        String bind = requireNonNullElse(Values.or(options.bind(), settings.bind()), Server.DEFAULT_BIND);
        try {
            return new InetSocketAddress(InetAddress.getByName(bind), port);
        } catch (UnknownHostException | IllegalArgumentException e) {
            throw new SetupException(
                    "Cannot listen on " + bind + ":" + port
                            + ": that is not an address of this machine and a port from 0 to 65535.",
                    e);
        }
    }

    /** The local port is the plain one on loopback that a server with TLS has too. */
    void listening(int port, int localPort) {
        url.complete(urlOf(tls.on(), main.getAddress(), port));
        localUrl.complete(tls.on() ? urlOf(false, InetAddress.getLoopbackAddress(), localPort) : url());
    }

    void frontListening(int port) {
        frontUrl = urlOf(tls.on(), main.getAddress(), port);
    }

    String url() {
        return url.join();
    }

    /** The URL for the CLI and for workers on this machine. It waits until the server listens. */
    String localUrl() {
        return localUrl.join();
    }

    Optional<String> frontUrl() {
        return Optional.ofNullable(frontUrl);
    }

    SetupException cannotListen(SocketException cause) {
        return new SetupException(
                "Cannot listen on " + main.getHostString() + ":" + main.getPort()
                        + (sandboxPort == 0 ? "" : " and " + sandboxPort) + ": "
                        + cause.getMessage() + ". Choose another with --port"
                        + (sandboxPort == 0 ? "" : ", --sandbox-port") + " or --bind.",
                cause);
    }

    private static String urlOf(boolean secure, InetAddress address, int port) {
        InetAddress host = address.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : address;
        return (secure ? "https://" : "http://")
                + (host instanceof Inet6Address ? "[" + host.getHostAddress() + "]" : host.getHostAddress()) + ":"
                + port;
    }
}
