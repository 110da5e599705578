package dev.workboard.protocol.key;

import dev.workboard.domain.access.AccessKey;
import dev.workboard.domain.access.KeyEvent.KeyRevoked;
import dev.workboard.protocol.socket.Connections;
import dev.workboard.workers.dispatch.ClaimWaiters;
import org.axonframework.eventhandling.EventHandler;
import org.axonframework.messaging.annotation.SourceId;

/** Ends what a revoked key has under way. A new call is refused anyway, since each one looks its key up. */
public final class KeyRevocation {
    private final Connections connections;
    private final ClaimWaiters claimWaiters;

    public KeyRevocation(Connections connections, ClaimWaiters claimWaiters) {
        this.connections = connections;
        this.claimWaiters = claimWaiters;
    }

    @EventHandler
    void on(KeyRevoked event, @SourceId String stream) {
        String key = AccessKey.STREAM.idOf(stream);
        connections.closeThoseUsing(key);
        claimWaiters.evict(key);
    }
}
