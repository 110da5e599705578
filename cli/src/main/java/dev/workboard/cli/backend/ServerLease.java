package dev.workboard.cli.backend;

import dev.workboard.cli.terminal.Terminal;
import dev.workboard.node.config.DataFolder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A command's need for a server. If none runs it starts a temporary one, which lasts until no command has a lease. */
public final class ServerLease implements AutoCloseable {
    private final Supplier<DataFolder> folder;
    private final Terminal terminal;

    /** This is null once the lease has ended, and for the server at {@code WORKBOARD_URL}, which somebody else keeps running. */
    private @Nullable FollowerLock lock;

    public ServerLease(Supplier<DataFolder> folder, Terminal terminal) {
        this.folder = folder;
        this.terminal = terminal;
        if (terminal.serverUrl().isEmpty()) {
            lock = new FollowerLock(folder.get());
            lock.join();
        }
    }

    /** Connects as any command does, which starts no server and so no agent. */
    public Backend connect() {
        return Backend.of(folder, terminal, RemoteBackend.CallOptions.DEFAULT);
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
        TemporaryServer server = new TemporaryServer(folder.get(), terminal.environment());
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
