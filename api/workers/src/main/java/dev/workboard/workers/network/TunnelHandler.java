package dev.workboard.workers.network;

import dev.workboard.node.config.HostPattern;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ConnectHandler;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.HostPort;
import org.eclipse.jetty.util.Promise;

/** Serves {@code CONNECT}. A tunnel to a provider that has a key leads back to the proxy itself, which then reads its requests. */
final class TunnelHandler extends ConnectHandler {
    private final UpstreamProxy upstream;

    TunnelHandler(UpstreamProxy upstream, Handler requests) {
        super(requests);
        this.upstream = upstream;
        setIdleTimeout(0);
        setBufferSize(32 << 10);
    }

    @Override
    protected void handleConnect(Request request, Response response, Callback callback, String authority) {
        HostPort asked = new HostPort(authority);
        HostPattern destination = new HostPattern(asked.getHost(), asked.getPort(80));
        if (EgressProxy.egressOf(request).admits(destination)) {
            super.handleConnect(request, response, callback, authority);
        } else {
            EgressProxy.refuse(destination, response, callback);
        }
    }

    @Override
    protected void connectToServer(Request request, String host, int port, Promise<SocketChannel> promise) {
        HostPattern destination = new HostPattern(host, port);
        Egress egress = EgressProxy.egressOf(request);
        try {
            SocketChannel channel = egress.hasKeyFor(destination)
                    ? SocketChannel.open(EgressProxy.addressOf(
                            request.getConnectionMetaData().getConnector()))
                    : egress.isWorkboard(destination)
                            ? UpstreamProxy.connect(destination)
                            : upstream.tunnelTo(destination);
            if (!egress.hasKeyFor(destination)) {
                egress.reached(destination);
            }
            channel.configureBlocking(false);
            promise.succeeded(channel);
        } catch (IOException e) {
            promise.failed(e);
        }
    }
}
