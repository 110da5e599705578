package dev.workboard.delivery.git;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.io.InterruptedIOException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Waits for locks in a way that a stop or a shutdown can end. */
public final class Locks {
    private Locks() {}

    /** Returns a lock for each key, which is forgotten when nobody holds on to it. */
    public static <K> LoadingCache<K, Lock> byKey() {
        return Caffeine.newBuilder().weakValues().executor(Runnable::run).build(key -> new ReentrantLock());
    }

    public static void acquire(Lock lock) throws InterruptedIOException {
        try {
            lock.lockInterruptibly();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("The work was cancelled.");
        }
    }
}
