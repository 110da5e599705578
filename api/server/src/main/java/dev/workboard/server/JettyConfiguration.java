package dev.workboard.server;

import static java.util.Objects.requireNonNull;

import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.RequestFault;
import dev.workboard.node.wire.Wire;
import dev.workboard.protocol.socket.SocketEndpoint;
import dev.workboard.web.FrameRoutes;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.Connector;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.springframework.boot.jetty.JettyWebServer;
import org.springframework.boot.jetty.servlet.JettyServletWebServerFactory;
import org.springframework.boot.web.server.Shutdown;
import org.springframework.boot.web.server.context.WebServerApplicationContext;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The embedded Jetty, with its ports and limits. */
@Configuration(proxyBeanMethods = false)
class JettyConfiguration {
    static final String MAIN = "main";
    /** With TLS, a plain port on loopback for the CLI and for workers, to which the certificate's name means nothing. */
    static final String LOCAL = "local";

    /** MCP holds a thread for each call, and a call may wait a minute for work. */
    private static final int MAX_THREADS = 2000;

    /** Further ones wait to be accepted. */
    private static final int MAX_CONNECTIONS = 10_000;

    /** The port of the connector with this name, or else of the main one. */
    static int port(ApplicationContext context, String name) {
        Connector[] connectors = ((JettyWebServer)
                        requireNonNull(((WebServerApplicationContext) context).getWebServer()))
                .getServer()
                .getConnectors();
        return ((ServerConnector) Arrays.stream(connectors)
                        .filter(connector -> name.equals(connector.getName()))
                        .findFirst()
                        .orElse(connectors[0]))
                .getLocalPort();
    }

    private static ServerConnector addConnector(
            org.eclipse.jetty.server.Server jetty, String name, InetAddress host, int port) {
        ServerConnector connector = new ServerConnector(jetty, 0, 1);
        connector.setName(name);
        connector.setHost(host.getHostAddress());
        connector.setPort(port);
        jetty.addConnector(connector);
        return connector;
    }

    @Bean
    JettyServletWebServerFactory jetty(Addresses addresses, FrameRoutes frames, SocketEndpoint socket) {
        InetSocketAddress address = addresses.main;
        Tls tls = addresses.tls;
        JettyServletWebServerFactory factory = new JettyServletWebServerFactory(address.getPort());
        factory.setAddress(address.getAddress());
        factory.setShutdown(Shutdown.GRACEFUL);
        factory.setThreadPool(new QueuedThreadPool(MAX_THREADS, 4));
        factory.addServerCustomizers(jetty -> {
            frames.setHandler(socket.before(jetty.getHandler()));
            jetty.setHandler(frames);
            tls.secure((ServerConnector) jetty.getConnectors()[0]);
            tls.secure(addConnector(jetty, FrameRoutes.SANDBOX_CONNECTOR, address.getAddress(), addresses.sandboxPort));
            if (tls.on()) {
                addConnector(jetty, LOCAL, InetAddress.getLoopbackAddress(), 0);
            }
            jetty.addBean(new NetworkConnectionLimit(MAX_CONNECTIONS, jetty));
            jetty.setErrorHandler((request, response, callback) -> { // for what is not even valid HTTP
                Failure failure = Failure.invalidRequest(
                        RequestFault.MALFORMED_REQUEST,
                        "The request is malformed: " + request.getAttribute(ErrorHandler.ERROR_MESSAGE) + ".");
                response.getHeaders().put(HttpHeader.CONTENT_TYPE, "application/json");
                response.write(true, ByteBuffer.wrap(Wire.write(Map.of("error", failure))), callback);
                return true;
            });
            for (Connector connector : jetty.getConnectors()) {
                HttpConfiguration http = connector
                        .getConnectionFactory(HttpConnectionFactory.class)
                        .getHttpConfiguration();
                http.setSendServerVersion(false);
                // A session key in a widget's path may hold any character. The servlets still refuse such paths.
                http.setUriCompliance(UriCompliance.DEFAULT.with(
                        "frames",
                        UriCompliance.Violation.AMBIGUOUS_PATH_SEPARATOR,
                        UriCompliance.Violation.AMBIGUOUS_PATH_ENCODING,
                        UriCompliance.Violation.SUSPICIOUS_PATH_CHARACTERS));
                ((ServerConnector) connector).setAcceptQueueSize(1024);
            }
        });
        return factory;
    }
}
