package dev.workboard.workers.dispatch;

import static dev.workboard.testkit.Patience.await;

import java.io.InterruptedIOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/** Blocks the threads that pass it until the test opens it. */
final class Latch {
    private final CountDownLatch opened = new CountDownLatch(1);
    private final AtomicInteger arrived = new AtomicInteger();
    private volatile boolean interrupted;

    void pass() throws InterruptedIOException {
        arrived.incrementAndGet();
        try {
            opened.await();
        } catch (InterruptedException e) {
            interrupted = true;
            Thread.currentThread().interrupt();
            throw new InterruptedIOException();
        }
    }

    /** Blocks as a step does that cannot be interrupted. */
    void passUninterruptibly() {
        arrived.incrementAndGet();
        while (opened.getCount() > 0) {
            try {
                opened.await();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
    }

    void awaitArrivals(int count) {
        await().until(() -> arrived.get() >= count);
    }

    int arrivals() {
        return arrived.get();
    }

    boolean wasInterrupted() {
        return interrupted;
    }

    void open() {
        opened.countDown();
    }
}
