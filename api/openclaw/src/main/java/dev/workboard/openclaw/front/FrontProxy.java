package dev.workboard.openclaw.front;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.node.config.Settings;
import dev.workboard.node.config.SetupException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.function.Consumer;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.component.LifeCycle;

/**
 * The proxy that front mode puts before an OpenClaw Gateway. It has a Jetty server of its own, so that none of
 * Workboard's routes can be reached through it.
 */
public final class FrontProxy implements AutoCloseable {
    private final Server jetty = new Server();
    private final ServerConnector connector;
    private final Tunnels tunnels;

    private FrontProxy(
            InetSocketAddress address,
            Consumer<ServerConnector> secure,
            URI gateway,
            Settings settings,
            LocalMethods methods) {
        HttpConfiguration http = new HttpConfiguration();
        http.setSendServerVersion(false);
        http.setSendDateHeader(false);
        http.setUriCompliance(UriCompliance.LEGACY); // what an encoded slash means is for the Gateway to say
        connector = new ServerConnector(jetty, new HttpConnectionFactory(http));
        connector.setHost(address.getAddress().getHostAddress());
        connector.setPort(address.getPort());
        connector.setIdleTimeout(Upstream.IDLE.toMillis());
        secure.accept(connector);
        jetty.addConnector(connector);

        Upstream upstream =
                new Upstream(gateway, Boolean.TRUE.equals(settings.front().trustLoopback()));
        tunnels = new Tunnels(methods);
        jetty.setHandler(new SocketRelay(upstream, tunnels, new HttpRelay(upstream)));
    }

    public static FrontProxy start(
            InetSocketAddress address,
            Consumer<ServerConnector> secure,
            URI gateway,
            Settings settings,
            LocalMethods methods) {
        FrontProxy front = new FrontProxy(address, secure, gateway, settings, methods);
        try {
            front.connector.open();
            LifeCycle.start(front.jetty);
            return front;
        } catch (IOException e) {
            front.close();
            throw new SetupException(
                    "Cannot listen on " + address.getHostString() + ":" + address.getPort() + ": "
                            + requireNonNullElse(e.getCause(), e).getMessage() + ". Choose another with --front-port.",
                    e);
        } catch (RuntimeException e) {
            front.close();
            throw e;
        }
    }

    public int port() {
        return connector.getLocalPort();
    }

    @Override
    public void close() {
        tunnels.close();
        LifeCycle.stop(jetty);
        connector.close();
    }
}
