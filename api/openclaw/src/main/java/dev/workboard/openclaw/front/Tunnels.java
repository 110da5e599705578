package dev.workboard.openclaw.front;

import dev.workboard.node.wire.Outbox;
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

    private final LocalMethods methods;
    private final Set<Tunnel> open = ConcurrentHashMap.newKeySet();
    private final AtomicLong revision = new AtomicLong(1);

    Tunnels(LocalMethods methods) {
        this.methods = methods;
        methods.onChange(() -> {
            revision.incrementAndGet();
            open.forEach(Tunnel::announceChange);
        });
    }

    Optional<LocalCalls> callsFor(ConnectRequest connect, JsonNode auth, Outbox outbox) {
        return connect.client(auth).map(client -> new LocalCalls(methods, client, outbox));
    }

    ChangePayload revision() {
        return new ChangePayload(methods.epoch(), revision.get());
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
