package dev.workboard.openclaw.front;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.workboard.node.wire.Outbox;
import dev.workboard.node.wire.Wire;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.core.CloseStatus;
import org.eclipse.jetty.websocket.core.Frame;
import org.eclipse.jetty.websocket.core.FrameHandler;
import org.eclipse.jetty.websocket.core.OpCode;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * One client's socket and its own socket to the Gateway.
 *
 * <p>The client is read only as fast as the Gateway takes its messages. The Gateway is always read, and a client that
 * falls too far behind is dropped: if we waited for it, it could keep us from seeing that the Gateway has closed, and go
 * on with a grant that has ended.
 */
final class Tunnel {
    private static final int MAX_CONNECT_BYTES = 64 * 1024;

    /** The largest message that the Gateway itself accepts. */
    private static final int MAX_BYTES = 25 * 1024 * 1024;

    private final Tunnels tunnels;
    private final TunnelEnd client = new ClientEnd();
    private final TunnelEnd gateway = new GatewayEnd();
    private final AtomicBoolean closed = new AtomicBoolean();
    private volatile boolean expectsConnect;
    private volatile int clientLimit;
    private volatile @Nullable ConnectRequest pending;
    private volatile @Nullable LocalCalls calls;
    private volatile @Nullable Outbox outbox;

    /**
     * {@code ownSocket} says whether the client asked for the path of the Gateway's own protocol. On any other path,
     * messages are only passed on.
     */
    Tunnel(Tunnels tunnels, boolean ownSocket) {
        this.tunnels = tunnels;
        expectsConnect = ownSocket;
        clientLimit = ownSocket ? MAX_CONNECT_BYTES : MAX_BYTES;
    }

    FrameHandler clientEnd() {
        return client;
    }

    FrameHandler gatewayEnd() {
        return gateway;
    }

    private void fromClient(byte kind, byte[] message) {
        LocalCalls local = calls;
        if (OpCode.isControlFrame(kind) || (local == null && !expectsConnect)) {
            toGateway(kind, message, client.session::demand);
        } else if (local == null) {
            connect(kind, message);
        } else {
            MessageHeader header = MessageHeader.of(message).orElse(null);
            if (header == null) {
                close(CloseStatus.POLICY_VIOLATION, "a message must be one JSON object with no repeated key");
            } else if (LocalCalls.handles(header)) {
                local.answer(header, message);
                client.session.demand();
            } else {
                toGateway(kind, message, client.session::demand);
            }
        }
    }

    /**
     * Passes on the client's first message, which must be {@code connect}. The client is not read again until the
     * Gateway has answered, so that the response to another request cannot be mistaken for the hello.
     */
    private void connect(byte kind, byte[] message) {
        expectsConnect = false;
        ConnectRequest connect = ConnectRequest.of(message).orElse(null);
        if (connect == null) {
            close(CloseStatus.POLICY_VIOLATION, "the first message must be a connect request with no repeated key");
            return;
        }
        pending = connect;
        toGateway(kind, message, () -> {});
    }

    private void toGateway(byte kind, byte[] message, Runnable then) {
        gateway.session.sendFrame(
                new Frame(kind, ByteBuffer.wrap(message)),
                Callback.from(
                        then, failure -> close(CloseStatus.BAD_GATEWAY, "the connection to the Gateway was lost")),
                false);
    }

    private void fromGateway(byte kind, byte[] message) {
        ConnectRequest connect = pending;
        Optional<MessageHeader> header =
                connect == null && calls == null ? Optional.empty() : MessageHeader.of(message);
        if (connect != null
                && OpCode.isDataFrame(kind)
                && header.filter(connect::isAnsweredBy).isPresent()) {
            admit(connect, kind, message);
            client.session.demand();
        } else if (header.filter(read -> read.isEvent(Wire.CHANGE_EVENT)).isPresent()) {
            replaceChange(kind, message);
        } else {
            outbox().relay(kind, message);
        }
    }

    /**
     * Passes on the Gateway's answer to {@code connect} and, if it is a hello, starts to answer the client's
     * {@code workboard.*} calls. It holds the lock that events take, so that none comes before the hello and no change
     * after it is missed.
     */
    private synchronized void admit(ConnectRequest connect, byte kind, byte[] answer) {
        pending = null;
        ConnectRequest.authIn(answer).ifPresent(auth -> {
            clientLimit = MAX_BYTES;
            outbox().useCaps(connect.caps());
            calls = tunnels.callsFor(connect, auth, outbox()).orElse(null);
        });
        outbox().relay(kind, answer);
    }

    /**
     * Passes on a change event of the Gateway's own Workboard plugin, with this server's revision as its payload. The
     * event cannot just be dropped, because a gap in {@code seq} would make the Control UI reconnect.
     */
    private synchronized void replaceChange(byte kind, byte[] event) {
        outbox().relay(
                        kind,
                        mayRead()
                                ? Wire.write(((ObjectNode) Wire.read(event)).putPOJO("payload", tunnels.revision()))
                                : event);
    }

    synchronized void announceChange() {
        if (mayRead()) {
            outbox().unnumbered(Wire.CHANGE_EVENT, tunnels.revision());
        }
    }

    private boolean mayRead() {
        LocalCalls local = calls;
        return local != null && local.mayRead() && !closed.get();
    }

    private Outbox outbox() {
        return requireNonNull(outbox);
    }

    private void closeLike(CloseStatus status, int ifLost) {
        boolean told =
                status.getCode() == CloseStatus.NO_CODE || CloseStatus.isTransmittableStatusCode(status.getCode());
        close(
                told ? status.getCode() : ifLost,
                told ? requireNonNullElse(status.getReason(), "") : "the connection was lost");
    }

    void close(int status, String reason) {
        if (closed.getAndSet(true)) {
            return;
        }
        tunnels.closed(this);
        Optional.ofNullable(outbox).ifPresent(open -> open.close(status, reason));
        Optional.ofNullable(calls).ifPresent(LocalCalls::end);
        gateway.session.close(status, reason, Callback.NOOP);
    }

    private final class ClientEnd extends TunnelEnd {
        @Override
        void opened() {
            outbox = new Outbox(session);
            tunnels.opened(Tunnel.this);
            if (closed.get()) {
                session.abort();
                return;
            }
            gateway.session.demand();
            session.demand();
        }

        @Override
        int limit() {
            return clientLimit;
        }

        @Override
        void received(byte kind, byte[] bytes) {
            if (closed.get()) {
                session.abort();
            } else {
                fromClient(kind, bytes);
            }
        }

        @Override
        void closed(CloseStatus status) {
            tunnels.closed(Tunnel.this);
            closeLike(status, CloseStatus.SHUTDOWN);
        }
    }

    private final class GatewayEnd extends TunnelEnd {
        @Override
        void opened() {
            // The challenge stays unread until the client's socket is there to take it.
        }

        @Override
        int limit() {
            return MAX_BYTES;
        }

        @Override
        void received(byte kind, byte[] bytes) {
            fromGateway(kind, bytes);
            session.demand();
        }

        @Override
        void closed(CloseStatus status) {
            closeLike(status, CloseStatus.BAD_GATEWAY);
        }
    }
}
