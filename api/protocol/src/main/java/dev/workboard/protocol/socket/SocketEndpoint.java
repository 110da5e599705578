package dev.workboard.protocol.socket;

import dev.workboard.protocol.access.Credentials;
import dev.workboard.protocol.access.Origins;
import dev.workboard.protocol.catalog.Catalog;
import dev.workboard.query.bus.Queries;
import java.util.List;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.pathmap.PathSpec;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.core.FrameHandler;
import org.eclipse.jetty.websocket.core.server.ServerUpgradeRequest;
import org.eclipse.jetty.websocket.core.server.ServerUpgradeResponse;
import org.eclipse.jetty.websocket.core.server.WebSocketUpgradeHandler;
import org.jspecify.annotations.Nullable;

/** The WebSocket at {@code /}. */
public final class SocketEndpoint {
    private final Connections connections;
    private final Catalog catalog;
    private final RequestBudget budget = new RequestBudget();
    private final Handshake handshake;

    public SocketEndpoint(Connections connections, Catalog catalog, Credentials credentials, Queries queries) {
        this.connections = connections;
        this.catalog = catalog;
        this.handshake = new Handshake(credentials, catalog.operations(), queries.epoch());
    }

    /** Takes upgrade requests at {@code /}, and passes all else on. */
    public Handler before(Handler next) {
        WebSocketUpgradeHandler handler = new WebSocketUpgradeHandler();
        handler.getConfiguration().setIdleTimeout(Connections.TICK.multipliedBy(3));
        handler.getConfiguration().setMaxFrameSize(1024 * 1024);
        handler.addMapping(PathSpec.from(""), this::negotiate);
        handler.setHandler(budget.before(next));
        return handler;
    }

    private @Nullable FrameHandler negotiate(
            ServerUpgradeRequest request, ServerUpgradeResponse response, Callback callback) {
        if (!Origins.allowed(
                request.getHeaders().get(HttpHeader.ORIGIN),
                request.getHeaders().get(HttpHeader.HOST))) {
            response.setStatus(HttpStatus.FORBIDDEN_403);
            Content.Sink.write(response, true, "A page of another origin cannot use this socket.\n", callback);
            return null;
        }
        response.setExtensions(List.of()); // compressing would cost more than it saves, and undo the sharing of lists
        return new ClientConnection(connections, handshake, catalog, budget);
    }
}
