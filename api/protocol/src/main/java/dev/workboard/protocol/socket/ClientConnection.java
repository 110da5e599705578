package dev.workboard.protocol.socket;

import dev.workboard.node.wire.Failure;
import dev.workboard.node.wire.MessageAssembler;
import dev.workboard.node.wire.Outbox;
import dev.workboard.node.wire.RequestFault;
import dev.workboard.node.wire.Wire;
import dev.workboard.protocol.access.Caller;
import dev.workboard.protocol.catalog.Catalog;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.core.CloseStatus;
import org.eclipse.jetty.websocket.core.CoreSession;
import org.eclipse.jetty.websocket.core.Frame;
import org.eclipse.jetty.websocket.core.FrameHandler;
import org.eclipse.jetty.websocket.core.OpCode;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One client's WebSocket. After the handshake its requests run concurrently, and each is answered when it is done. */
final class ClientConnection implements FrameHandler {
    /** With this many requests unanswered, the connection is not read until one is. */
    private static final int MAX_IN_FLIGHT = 1024;

    private final Connections connections;
    private final Handshake handshake;
    private final Catalog catalog;
    private final RequestBudget budget;
    private final MessageAssembler assembler = new MessageAssembler();
    private final AtomicInteger inFlight = new AtomicInteger();
    private volatile @Nullable Caller caller;
    private final Set<Runnable> cancellations = ConcurrentHashMap.newKeySet();
    private volatile boolean refused;

    @SuppressWarnings("NullAway.Init") // Jetty calls onOpen first
    private CoreSession session;

    @SuppressWarnings("NullAway.Init")
    private Outbox outbox;

    ClientConnection(Connections connections, Handshake handshake, Catalog catalog, RequestBudget budget) {
        this.connections = connections;
        this.budget = budget;
        this.handshake = handshake;
        this.catalog = catalog;
    }

    @Override
    public void onOpen(CoreSession opened, Callback callback) {
        session = opened;
        outbox = new Outbox(opened);
        connections.opened(this);
        callback.succeeded();
        outbox.challenge(Handshake.challenge());
        session.demand();
    }

    @Override
    public void onFrame(Frame frame, Callback callback) {
        if (frame.getOpCode() == OpCode.PING) {
            session.sendFrame(
                    new Frame(OpCode.PONG).setPayload(frame.getPayload()),
                    Callback.from(callback, session::demand),
                    false);
            return;
        }
        Optional<MessageAssembler.Message> message =
                frame.isDataFrame() && !refused ? assembler.add(frame, limit()) : Optional.empty();
        callback.succeeded();
        if (frame.getOpCode() == OpCode.CLOSE) {
            return;
        }
        boolean full = message.isPresent() && inFlight.incrementAndGet() == MAX_IN_FLIGHT;
        message.ifPresent(this::receive);
        if (!full) {
            session.demand();
        }
    }

    private int limit() {
        return caller == null ? Handshake.MAX_BYTES : Wire.MAX_REQUEST_BYTES;
    }

    private void receive(MessageAssembler.Message message) {
        Runnable release = () -> {};
        try {
            if (message.oversized()) {
                throw Failure.tooLarge(limit()).rejection();
            }
            if (caller != null) {
                release = budget.admit(message.bytes());
            }
            JsonNode frame = Wire.read(message.bytes());
            String id = frame.path("id").stringValue("");
            String method = frame.path("method").stringValue("");
            if (!frame.path("type").stringValue("").equals("req") || id.isEmpty() || method.isEmpty()) {
                throw Failure.invalidRequest(
                                RequestFault.MALFORMED_REQUEST,
                                "A request is an object with type \"req\", and an id and a method as text.")
                        .rejection();
            }
            request(id, method, frame.path("params"), release);
        } catch (RuntimeException e) {
            release.run();
            Failure failure = Failure.of(e);
            outbox.refuse(message.id(), failure);
            if (caller == null) {
                refused = true;
                close(
                        message.oversized() ? CloseStatus.MESSAGE_TOO_LARGE : CloseStatus.POLICY_VIOLATION,
                        failure.message());
            }
            answered();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the callback handles both outcomes
    private void request(String id, String method, JsonNode params, Runnable release) {
        Caller known = caller;
        if (known == null) {
            admit(id, method, params);
            answered();
            return;
        }

        CompletableFuture<?> call = catalog.call(method, known, params);
        Runnable cancel = () -> call.cancel(false);
        cancellations.add(cancel);
        call.thenAccept(payload -> outbox.answer(id, payload)).whenComplete((sent, failure) -> {
            cancellations.remove(cancel);
            release.run();
            if (failure != null) {
                outbox.refuse(id, Failure.of(failure));
            }
            answered();
        });
    }

    /**
     * Completes the handshake and sends the hello. It holds the lock that events take, so that none comes before the
     * hello, and no change or revocation after it is missed.
     */
    private synchronized void admit(String id, String method, JsonNode params) {
        outbox.useCaps(params.path("caps"));
        Caller admitted = handshake.admit(
                method,
                params,
                ((InetSocketAddress) session.getRemoteAddress()).getAddress().getHostAddress());
        caller = admitted;
        outbox.answer(id, handshake.hello(admitted));
    }

    synchronized void closeIfUsing(String key) {
        Caller known = caller;
        if (known != null && key.equals(known.actor().key())) {
            refused = true;
            close(CloseStatus.POLICY_VIOLATION, "the key was revoked");
        }
    }

    private void answered() {
        if (inFlight.getAndDecrement() == MAX_IN_FLIGHT) {
            session.demand();
        }
    }

    @Nullable
    Caller caller() {
        return caller;
    }

    synchronized void event(String name, Object payload) {
        outbox.event(name, payload);
    }

    /**
     * Returns the bytes that are held for this client, in either direction, which have not moved since the given
     * {@link System#nanoTime()}.
     */
    long stalledSince(long moment) {
        return outbox.stalledSince(moment) + assembler.stalledSince(moment);
    }

    void drop() {
        session.abort();
    }

    void close(int status, String reason) {
        outbox.close(status, reason);
    }

    @Override
    public void onError(Throwable cause, Callback callback) {
        callback.succeeded(); // the connection is lost, and onClosed follows
    }

    @Override
    public void onClosed(CloseStatus status, Callback callback) {
        connections.closed(this);
        cancellations.forEach(Runnable::run); // so that no card is claimed for a client that has gone
        callback.succeeded();
    }
}
