package dev.workboard.client.temporary;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.workboard.client.CommandFailure;
import dev.workboard.client.Connector;
import dev.workboard.node.config.DataFolder;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The lock file through which the commands that follow cards share one temporary server. The system frees the locks of a
 * process however it ends, so a killed command keeps no server alive. A process must open this file only once.
 */
final class FollowerLock implements AutoCloseable {
    /** Each follower holds this byte shared. The temporary server ends when it gets it alone, which keeps new followers waiting. */
    private static final int FOLLOWING = 0;

    /** A follower holds this byte while it looks for a server and starts one. */
    private static final int STARTING = 1;

    /** The temporary server holds this byte for its whole life. */
    private static final int SERVING = 2;

    private static final Duration PAUSE = Duration.ofMillis(50);

    private final Path path;
    private final FileChannel file;
    private @Nullable FileLock following;

    FollowerLock(DataFolder folder) {
        path = folder.path().resolve("followers.lock");
        try {
            file = FileChannel.open(path, CREATE, READ, WRITE);
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    /** Counts this process as a follower. If a temporary server is just ending, it waits until that is gone. */
    void join() {
        following = await(FOLLOWING, true);
    }

    /** Waits until no other follower is starting a server, and keeps them from it while the action runs. */
    void whileAlone(Runnable action) {
        FileLock turn = await(STARTING, false);
        try {
            action.run();
        } finally {
            release(turn);
        }
    }

    boolean hasTemporaryServer() {
        return !isFree(SERVING, true);
    }

    /** Stops following. The last follower waits until the temporary server has ended, and learns that it has. */
    boolean leave() {
        release(following);
        if (!hasTemporaryServer()) {
            return false;
        }
        long deadline = System.nanoTime() + Connector.FOLDER_WAIT.toNanos();
        while (hasTemporaryServer() && !hasFollowers() && System.nanoTime() < deadline) {
            LockSupport.parkNanos(PAUSE.toNanos());
        }
        return !hasTemporaryServer();
    }

    /** Makes this process the temporary server, and returns whether anybody still wants one. */
    boolean beginServing() {
        await(SERVING, false);
        return hasFollowers();
    }

    /** Returns when the last follower has left. No new one can join until this lock is closed. */
    void awaitNoFollowers() {
        await(FOLLOWING, false);
    }

    private boolean hasFollowers() {
        return !isFree(FOLLOWING, false) && isFree(FOLLOWING, true);
    }

    private boolean isFree(int position, boolean shared) {
        FileLock probe = tryLock(position, shared);
        release(probe);
        return probe != null;
    }

    /** This polls, since the system would take processes that wait for each other's bytes for a deadlock. */
    private FileLock await(int position, boolean shared) {
        FileLock lock = tryLock(position, shared);
        while (lock == null) {
            LockSupport.parkNanos(PAUSE.toNanos());
            lock = tryLock(position, shared);
        }
        return lock;
    }

    private @Nullable FileLock tryLock(int position, boolean shared) {
        try {
            return file.tryLock(position, 1, shared);
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    private void release(@Nullable FileLock lock) {
        try {
            if (lock != null) {
                lock.release();
            }
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    private CommandFailure unusable(IOException cause) {
        return new CommandFailure("Cannot lock " + path + ": " + DataFolder.why(cause) + ".", cause);
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw unusable(e);
        }
    }
}
