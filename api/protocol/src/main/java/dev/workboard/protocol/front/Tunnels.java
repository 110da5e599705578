package dev.workboard.protocol.front;

import dev.workboard.node.config.Settings;
import dev.workboard.protocol.catalog.Catalog;
import dev.workboard.protocol.socket.ChangeEvents;
import dev.workboard.protocol.socket.Outbox;
import dev.workboard.query.bus.Queries;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.jetty.websocket.core.CloseStatus;
import tools.jackson.databind.JsonNode;

/**
 * Keeps track of the open tunnels, gives each admitted client its {@link LocalCalls}, and tells them all when cards or
 * boards change.
 */
final class Tunnels {
    /** The payload of a change event. The Control UI accepts only these two keys, and a revision above 0. */
    record ChangePayload(String epoch, long revision) {}

    private final Settings settings;
    private final Queries queries;
    private final Catalog catalog;
    private final Set<Tunnel> open = ConcurrentHashMap.newKeySet();
    private final AtomicLong revision = new AtomicLong(1);

    Tunnels(Settings settings, ChangeEvents changes, Queries queries, Catalog catalog) {
        this.settings = settings;
        this.queries = queries;
        this.catalog = catalog;
        changes.subscribe(change -> {
            revision.incrementAndGet();
            open.forEach(Tunnel::announceChange);
        });
    }

    Optional<LocalCalls> callsFor(ConnectRequest connect, JsonNode auth, Outbox outbox) {
        return connect.caller(auth, settings).map(caller -> new LocalCalls(catalog, caller, outbox));
    }

    ChangePayload revision() {
        return new ChangePayload(queries.epoch(), revision.get());
    }

    void opened(Tunnel tunnel) {
        open.add(tunnel);
    }

    void closed(Tunnel tunnel) {
        open.remove(tunnel);
    }

    void close() {
        open.forEach(tunnel -> tunnel.close(CloseStatus.SHUTDOWN, "the server is stopping"));
    }
}
