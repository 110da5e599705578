package dev.workboard.client.temporary;

import dev.workboard.client.Backend;
import dev.workboard.client.Connector;
import dev.workboard.client.RemoteBackend;
import org.jspecify.annotations.Nullable;

/** A command's need for a server. If none runs it starts a temporary one, which lasts until no command has a lease. */
public final class ServerLease implements AutoCloseable {
    private final Connector connector;

    /** This is null once the lease has ended, and for the server at {@code WORKBOARD_URL}, which somebody else keeps running. */
    private @Nullable FollowerLock lock;

    public ServerLease(Connector connector) {
        this.connector = connector;
        if (connector.serverUrl().isEmpty()) {
            lock = new FollowerLock(connector.folder());
            lock.join();
        }
    }

    /** Connects as any command does, which starts no server and so no agent. */
    public Backend connect() {
        return connector.connect();
    }

    /** Connects to the server, which it starts if none runs. */
    public Backend serve() {
        if (lock != null) {
            lock.whileAlone(this::startUnlessServed);
        }
        return connect();
    }

    private void startUnlessServed() {
        if (isServed()) {
            return;
        }
        TemporaryServer server = new TemporaryServer(connector.folder(), connector.environment());
        server.start();
        if (!isServed()) {
            throw server.failure();
        }
    }

    private boolean isServed() {
        try (Backend backend = connect()) {
            return backend instanceof RemoteBackend;
        }
    }

    /** Whether the server ends with the last lease. */
    public synchronized boolean isTemporary() {
        return lock != null && lock.hasTemporaryServer();
    }

    /** Ends the lease, and returns whether the server has ended with it. */
    public synchronized boolean end() {
        try (FollowerLock held = lock) {
            lock = null;
            return held != null && held.leave();
        }
    }

    @Override
    public void close() {
        end();
    }
}
