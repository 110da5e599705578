package dev.workboard.protocol.socket;

import dev.workboard.concurrent.Scheduler;
import dev.workboard.concurrent.TaskQueue;
import dev.workboard.domain.access.Scope;
import dev.workboard.node.cluster.Broadcaster;
import dev.workboard.node.wire.Wire;
import dev.workboard.protocol.access.Caller;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.eclipse.jetty.websocket.core.CloseStatus;
import org.jspecify.annotations.Nullable;

/** All WebSocket connections to this node, and the events that go to them. */
@SuppressWarnings("FutureReturnValueIgnored") // the timer's tasks end with it
public final class Connections implements AutoCloseable {
    static final Duration TICK = Duration.ofSeconds(30);
    static final List<String> EVENTS = List.of(
            "connect.challenge",
            "tick",
            "shutdown",
            Wire.CHANGE_EVENT,
            Broadcaster.BOARD_CHANGED,
            Broadcaster.BOARD_COMMAND,
            Broadcaster.CHAT_CHANGED,
            Broadcaster.REDACTED);

    /** The most bytes that are held for all stalled clients together. */
    private static final long STALLED_BYTES = 64L << 20;

    private static final Duration STALL = Duration.ofSeconds(2);

    private final Set<ClientConnection> clients = ConcurrentHashMap.newKeySet();
    private final TaskQueue timer;
    private final AtomicBoolean watching = new AtomicBoolean();

    public Connections(InstantSource clock, Broadcaster broadcaster, ChangeEvents changes, Scheduler scheduler) {
        timer = scheduler.queue("connections");
        broadcaster.sendThrough((event, payload) -> broadcast(event, payload, Scope.READ));
        changes.subscribe(change -> broadcast(Wire.CHANGE_EVENT, change, Scope.READ));
        timer.every(TICK, () -> broadcast("tick", Map.of("ts", clock.millis()), null));
    }

    void opened(ClientConnection client) {
        clients.add(client);
        watchForStalls();
        timer.after(Handshake.DEADLINE, () -> {
            if (client.caller() == null) {
                client.close(
                        CloseStatus.POLICY_VIOLATION,
                        "connect did not arrive within " + Handshake.DEADLINE.toSeconds() + " seconds");
            }
        });
    }

    /** It looks twice a second, for as long as there are clients. */
    private void watchForStalls() {
        if (!clients.isEmpty() && !watching.getAndSet(true)) {
            timer.after(Duration.ofMillis(500), () -> {
                watching.set(false);
                watchForStalls();
                dropStalled();
            });
        }
    }

    /**
     * Drops stalled clients, those that hold the most bytes first, until the rest fit in {@link #STALLED_BYTES}. Each
     * client has a limit of its own, but many of them together could still fill the heap.
     */
    private void dropStalled() {
        long moment = System.nanoTime() - STALL.toNanos();
        long held = 0;
        for (Map.Entry<ClientConnection, Long> stalled : clients.stream()
                .map(client -> Map.entry(client, client.stalledSince(moment)))
                .filter(entry -> entry.getValue() > 0)
                .sorted(Map.Entry.comparingByValue())
                .toList()) {
            held += stalled.getValue();
            if (held > STALLED_BYTES) {
                stalled.getKey().drop();
            }
        }
    }

    void closed(ClientConnection client) {
        clients.remove(client);
    }

    public void closeThoseUsing(String key) {
        clients.forEach(client -> client.closeIfUsing(key));
    }

    public int count() {
        return clients.size();
    }

    /** Sends an event to every signed-in connection that has the scope, and returns how many those were. */
    private int broadcast(String event, Object payload, @Nullable Scope needed) {
        int reached = 0;
        for (ClientConnection client : clients) {
            Caller caller = client.caller();
            if (caller != null && (needed == null || (needed.within(caller.scopes()) && mayHear(caller, event)))) {
                client.event(event, payload);
                reached++;
            }
        }
        return reached;
    }

    /** The other events are about sessions, which belong to no board. */
    private static boolean mayHear(Caller caller, String event) {
        return !caller.actor().boardAccess().isLimited()
                || event.equals(Wire.CHANGE_EVENT)
                || event.equals(Broadcaster.REDACTED);
    }

    /**
     * Tells the clients that the server is stopping, and gives the answers that are on their way two seconds to arrive.
     */
    @Override
    public void close() {
        timer.abort();
        broadcast("shutdown", Map.of("reason", "The server is stopping."), null);
        clients.forEach(client -> client.close(CloseStatus.SHUTDOWN, "the server is stopping"));
        long deadline = System.nanoTime() + Duration.ofSeconds(2).toNanos();
        while (!clients.isEmpty() && System.nanoTime() < deadline) {
            LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
        }
    }
}
