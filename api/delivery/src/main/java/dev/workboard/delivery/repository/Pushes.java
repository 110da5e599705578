package dev.workboard.delivery.repository;

import dev.workboard.delivery.git.Locks;
import java.io.Closeable;
import java.io.InterruptedIOException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Lets a redaction stop this node from pushing or merging, while it finds out which of the waiting changes hold a secret. */
public final class Pushes {
    private final ReadWriteLock lock = new ReentrantReadWriteLock(true);

    /** Waits while pushes are paused. Call it before the push is recorded, and close the result when the push has ended. */
    public Closeable begin() throws InterruptedIOException {
        return hold(lock.readLock());
    }

    /** Waits for the pushes that are under way, and lets no other begin until the result is closed. */
    public Closeable pause() throws InterruptedIOException {
        return hold(lock.writeLock());
    }

    private static Closeable hold(Lock side) throws InterruptedIOException {
        Locks.acquire(side);
        return side::unlock;
    }
}
