package dev.workboard.workers.network;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.workboard.node.config.HostPattern;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.channels.SocketChannel;
import java.util.Base64;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jetty.util.InetAddressPattern;
import org.eclipse.jetty.util.URIUtil;
import org.jspecify.annotations.Nullable;

/** The machine's own proxy, as its variables name it. Workboard's proxy passes connections on to it. */
record UpstreamProxy(Map<String, String> environment) {
    private static final int PATIENCE_MS = 30_000;
    private static final int LONGEST_ANSWER = 16 << 10;

    /** @param authorization the value of {@code Proxy-Authorization}, if the proxy's address has a user */
    record Server(HostPattern address, @Nullable String authorization) {}

    /** Returns the proxy for an origin, or nothing if it is reached directly. */
    Optional<Server> serverFor(Origin origin) {
        return origin.address().isLoopback() || isExempt(origin.address()) ? Optional.empty() : server(origin.secure());
    }

    Optional<Server> server(boolean secure) {
        return addresses(secure).filter(UpstreamProxy::isPlainHttp).findFirst().map(UpstreamProxy::parse);
    }

    /** Throws if the machine has a proxy that cannot be used, since going around it would be wrong. */
    void requireUsable() throws IOException {
        if (Stream.of(true, false)
                .anyMatch(secure -> addresses(secure).findAny().isPresent()
                        && addresses(secure).noneMatch(UpstreamProxy::isPlainHttp))) {
            throw new IOException("Isolated processes can use only a proxy whose address begins with http://. "
                    + "Name one in HTTPS_PROXY and HTTP_PROXY, or set isolation.network to [any]");
        }
    }

    private Stream<String> addresses(boolean secure) {
        return Stream.of(secure ? "https_proxy" : "http_proxy", "all_proxy").flatMap(this::variable);
    }

    private Stream<String> variable(String name) {
        return Stream.of(name, name.toUpperCase(Locale.ROOT))
                .map(spelling -> environment.getOrDefault(spelling, "").strip())
                .filter(value -> !value.isEmpty());
    }

    private static boolean isPlainHttp(String address) {
        return address.matches("(?i)(http://)?(?!\\w+://)(.*@)?([\\w.-]+|\\[[0-9a-f:.]+])(:\\d{1,5})?/?");
    }

    private static Server parse(String address) {
        String rest = address.replaceFirst("(?i)^http://", "");
        int at = rest.lastIndexOf('@');
        String user = at < 0 ? null : URIUtil.decodePath(rest.substring(0, at).replace(";", "%3B"));
        return new Server(
                Origin.allIn("http://" + rest.substring(at + 1))
                        .findFirst()
                        .orElseThrow()
                        .address(),
                user == null ? null : "Basic " + Base64.getEncoder().encodeToString(user.getBytes(UTF_8)));
    }

    /** An entry of {@code no_proxy} is a domain with all below it, perhaps with a port; or a range of addresses; or {@code *}. */
    private boolean isExempt(HostPattern destination) {
        return variable("no_proxy")
                .limit(1)
                .flatMap(list -> Stream.of(list.toLowerCase(Locale.ROOT).split("[,\\s]+")))
                .map(entry -> entry.replaceFirst("^\\*?\\.", ""))
                .anyMatch(entry -> entry.equals("*")
                        || ("." + destination.host()).endsWith("." + entry)
                        || ("." + destination).endsWith("." + entry)
                        || isInRange(destination.host(), entry));
    }

    private static boolean isInRange(String host, String range) {
        try {
            return host.matches("[\\d.]+")
                    && range.matches("[\\d.]+/\\d+")
                    && InetAddressPattern.from(range).test(InetAddress.getByName(host));
        } catch (IllegalArgumentException | UnknownHostException malformed) {
            return false;
        }
    }

    /** Opens a connection to a host, through the machine's proxy if that serves it. */
    SocketChannel tunnelTo(HostPattern destination) throws IOException {
        Optional<Server> proxy = serverFor(new Origin(true, destination));
        SocketChannel channel = connect(proxy.map(Server::address).orElse(destination));
        try {
            if (proxy.isPresent()) {
                askForTunnel(channel.socket(), destination, proxy.get());
            }
            return channel;
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    /** Tries each of the host's addresses, since a server on {@code localhost} may listen on only one of them. */
    static SocketChannel connect(HostPattern to) throws IOException {
        IOException failure = new UnknownHostException(to.host());
        for (InetAddress address : InetAddress.getAllByName(to.host())) {
            SocketChannel channel = SocketChannel.open();
            try {
                channel.socket().setTcpNoDelay(true);
                channel.socket().connect(new InetSocketAddress(address, to.port()), PATIENCE_MS);
                return channel;
            } catch (IOException e) {
                channel.close();
                failure = e;
            }
        }
        throw failure;
    }

    private static void askForTunnel(Socket socket, HostPattern destination, Server proxy) throws IOException {
        String signIn = proxy.authorization == null ? "" : "Proxy-Authorization: " + proxy.authorization + "\r\n";
        socket.setSoTimeout(PATIENCE_MS);
        socket.getOutputStream()
                .write("CONNECT %s HTTP/1.1\r\nHost: %1$s\r\n%s\r\n"
                        .formatted(destination, signIn)
                        .getBytes(US_ASCII));
        String status = PortForwarder.readStatusLine(socket.getInputStream(), LONGEST_ANSWER);
        if (!status.matches("HTTP/\\S+ 2\\d\\d.*")) {
            throw new IOException("the machine's proxy answered " + status);
        }
    }
}
