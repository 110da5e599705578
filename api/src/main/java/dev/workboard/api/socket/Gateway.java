package dev.workboard.api.socket;

import dev.workboard.api.Workboard;
import dev.workboard.api.access.AccessKeys;
import dev.workboard.api.access.Caller;
import dev.workboard.api.access.Credentials;
import dev.workboard.api.access.Origins;
import dev.workboard.api.catalog.Catalog;
import dev.workboard.api.wire.Intake;
import dev.workboard.domain.access.Scope;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.http.pathmap.PathSpec;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.core.CloseStatus;
import org.eclipse.jetty.websocket.core.FrameHandler;
import org.eclipse.jetty.websocket.core.server.ServerUpgradeRequest;
import org.eclipse.jetty.websocket.core.server.ServerUpgradeResponse;
import org.eclipse.jetty.websocket.core.server.WebSocketUpgradeHandler;
import org.jspecify.annotations.Nullable;

/** All WebSocket connections, and the events that go to them. */
@SuppressWarnings("FutureReturnValueIgnored") // the timer's tasks end with it
public final class Gateway {
    static final Duration TICK = Duration.ofSeconds(30);
    static final List<String> EVENTS = List.of(
            "connect.challenge",
            "tick",
            "shutdown",
            ChangeEvents.NAME,
            Announcer.BOARD_CHANGED,
            Announcer.BOARD_COMMAND,
            Announcer.CHAT_CHANGED);

    /** For all stalled clients together. */
    private static final long STALLED_BYTES = 64L << 20;

    private static final Duration STALL = Duration.ofSeconds(2);

    final Intake intake;
    private final Catalog catalog;
    private final Handshake handshake;
    private final Set<Client> clients = ConcurrentHashMap.newKeySet();
    private final ScheduledExecutorService timer = new ScheduledThreadPoolExecutor(
            1, task -> new Thread(task, "workboard-events"), new ThreadPoolExecutor.DiscardPolicy());

    public Gateway(Workboard workboard, Catalog catalog, Credentials credentials, Announcer announcer, Intake intake) {
        this.catalog = catalog;
        this.intake = intake;
        announcer.sendThrough((event, payload) -> broadcast(event, payload, Scope.READ));
        this.handshake = new Handshake(credentials, workboard.queries().epoch());
        ChangeEvents changes =
                new ChangeEvents(workboard, timer, change -> broadcast(ChangeEvents.NAME, change, Scope.READ));
        changes.start();
        timer.scheduleWithFixedDelay(this::dropStalled, 0, 500, TimeUnit.MILLISECONDS);
        workboard.views().listen((progress, writes) -> {
            changes.advanced(progress);
            DashboardEvents.announce(workboard, writes, announcer);
            AccessKeys.revokedIn(writes).forEach(key -> clients.forEach(client -> client.closeIfUsing(key)));
        });
        timer.scheduleAtFixedRate(
                () -> broadcast("tick", Map.of("ts", workboard.clock().millis()), null),
                TICK.toMillis(),
                TICK.toMillis(),
                TimeUnit.MILLISECONDS);
    }

    /** Takes upgrade requests at {@code /}, and passes all else on. */
    public Handler before(Handler next) {
        WebSocketUpgradeHandler handler = new WebSocketUpgradeHandler();
        handler.getConfiguration().setIdleTimeout(TICK.multipliedBy(3));
        handler.getConfiguration().setMaxFrameSize(1024 * 1024);
        handler.addMapping(PathSpec.from(""), this::negotiate);
        handler.setHandler(intake.before(next));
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
        return new Client(this, handshake, catalog);
    }

    void opened(Client client) {
        clients.add(client);
        timer.schedule(
                () -> {
                    if (client.caller() == null) {
                        client.close(
                                CloseStatus.POLICY_VIOLATION,
                                "connect did not arrive within " + Handshake.DEADLINE.toSeconds() + " seconds");
                    }
                },
                Handshake.DEADLINE.toMillis(),
                TimeUnit.MILLISECONDS);
    }

    /** Each client has a limit of its own, but many of them could still fill the heap. Those that hold most go first. */
    private void dropStalled() {
        long moment = System.nanoTime() - STALL.toNanos();
        long held = 0;
        for (Map.Entry<Client, Long> stalled : clients.stream()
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

    void closed(Client client) {
        clients.remove(client);
    }

    public int connections() {
        return clients.size();
    }

    /** Returns how many got it. */
    private int broadcast(String event, Object payload, @Nullable Scope needed) {
        int reached = 0;
        for (Client client : clients) {
            Caller caller = client.caller();
            if (caller != null && (needed == null || needed.within(caller.scopes()))) {
                client.event(event, payload);
                reached++;
            }
        }
        return reached;
    }

    /** Tells the clients why, and gives the answers that are on their way a moment to arrive. */
    public void close() {
        timer.shutdownNow();
        broadcast("shutdown", Map.of("reason", "The server is stopping."), null);
        clients.forEach(client -> client.close(CloseStatus.SHUTDOWN, "the server is stopping"));
        long deadline = System.nanoTime() + Duration.ofSeconds(2).toNanos();
        while (!clients.isEmpty() && System.nanoTime() < deadline) {
            LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
        }
    }
}
