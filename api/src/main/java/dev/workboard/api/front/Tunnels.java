package dev.workboard.api.front;

import dev.workboard.api.Workboard;
import dev.workboard.api.catalog.Catalog;
import dev.workboard.api.socket.ChangeEvents;
import dev.workboard.api.socket.Outbox;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.jetty.websocket.core.CloseStatus;
import tools.jackson.databind.JsonNode;

/** The open tunnels, and our side of them: the calls that they may make, and the changes that they hear of. */
final class Tunnels {
    /** The Control UI takes exactly these two keys, and a revision above 0. */
    record Revision(String epoch, long revision) {}

    private final Workboard workboard;
    private final Catalog catalog;
    private final Set<Tunnel> open = ConcurrentHashMap.newKeySet();
    private final ScheduledExecutorService timer = new ScheduledThreadPoolExecutor(
            1, task -> new Thread(task, "workboard-front-events"), new ThreadPoolExecutor.DiscardPolicy());
    private final AtomicLong revision = new AtomicLong(1);

    Tunnels(Workboard workboard, Catalog catalog) {
        this.workboard = workboard;
        this.catalog = catalog;
        ChangeEvents changes = new ChangeEvents(workboard, timer, change -> {
            revision.incrementAndGet();
            open.forEach(Tunnel::announceChange);
        });
        changes.start();
        workboard.views().listen((progress, writes) -> changes.advanced(progress));
    }

    Optional<LocalCalls> callsFor(Connect connect, JsonNode auth, Outbox outbox) {
        return connect.caller(auth, workboard.settings()).map(caller -> new LocalCalls(catalog, caller, outbox));
    }

    Revision revision() {
        return new Revision(workboard.queries().epoch(), revision.get());
    }

    void opened(Tunnel tunnel) {
        open.add(tunnel);
    }

    void closed(Tunnel tunnel) {
        open.remove(tunnel);
    }

    void close() {
        timer.shutdownNow();
        open.forEach(tunnel -> tunnel.close(CloseStatus.SHUTDOWN, "the server is stopping"));
    }
}
