package dev.workboard.projection;

import dev.workboard.log.EventLog;
import dev.workboard.log.Write;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.axonframework.common.stream.BlockingStream;
import org.axonframework.eventhandling.EventMessage;
import org.axonframework.eventhandling.GenericEventMessage;
import org.axonframework.eventhandling.GenericTrackedEventMessage;
import org.axonframework.eventhandling.GlobalSequenceTrackingToken;
import org.axonframework.eventhandling.TrackedEventMessage;
import org.axonframework.eventhandling.TrackingToken;
import org.axonframework.messaging.StreamableMessageSource;
import org.jspecify.annotations.Nullable;

/**
 * The log as a source for Axon's processor: a message for each write. All writes of a call carry the same token, and
 * the processor never splits those across batches, so no reader sees half a call. Of a very large call it gives only
 * the first writes, and the projectors read the rest before they commit.
 */
final class LogTail implements StreamableMessageSource<TrackedEventMessage<?>> {
    static final int BATCH_EVENTS = 5_000;

    /** Nothing announces the writes of another process, such as an import, so the head is looked at this often. */
    private static final long POLL_NANOS = Duration.ofMillis(500).toNanos();

    /** While nobody reads the views, writes gather for this long, so that a busy card is stored once for many. */
    private static final long GATHER_NANOS = Duration.ofMillis(40).toNanos();
    /** After a batch of this many events they gather for longer, since a commit costs much the same for few cards as for many. */
    private static final int BUSY_EVENTS = 100;

    private static final long BUSY_GATHER_NANOS = Duration.ofMillis(250).toNanos();

    private final EventLog log;
    private volatile @Nullable Thread reader;
    private volatile boolean idle;
    private final AtomicLong wanted = new AtomicLong();
    private volatile boolean readLately;
    private volatile boolean stopped;

    LogTail(EventLog log) {
        this.log = log;
        log.onCommit(() -> {
            if (idle) {
                LockSupport.unpark(reader);
            }
        });
    }

    static long positionOf(@Nullable TrackingToken token) {
        return token == null ? 0 : token.position().orElseThrow();
    }

    /** Somebody reads, and so is likely to read the next write too. */
    void expectReader() {
        readLately = true;
    }

    /** Somebody waits for this position. */
    void hurry(long position) {
        wanted.accumulateAndGet(position, Math::max);
        LockSupport.unpark(reader);
    }

    void stop() {
        stopped = true;
        LockSupport.unpark(reader);
    }

    @Override
    public BlockingStream<TrackedEventMessage<?>> openStream(@Nullable TrackingToken token) {
        reader = Thread.currentThread();
        return new Reading(positionOf(token));
    }

    private final class Reading implements BlockingStream<TrackedEventMessage<?>> {
        private final Queue<TrackedEventMessage<?>> fetched = new ArrayDeque<>();
        private long position;
        private long lastFetch = System.nanoTime() - GATHER_NANOS;
        private long lastEvents;

        Reading(long position) {
            this.position = position;
        }

        @Override
        public Optional<TrackedEventMessage<?>> peek() {
            return Optional.ofNullable(fetched.peek());
        }

        @Override
        public boolean hasNextAvailable(int timeout, TimeUnit unit) {
            if (fetched.isEmpty() && timeout > 0 && awaitCommit()) {
                gather();
                long before = position;
                fetch();
                lastEvents = position - before;
            }
            return !fetched.isEmpty();
        }

        /** Waits for one poll at most; the processor asks again. */
        private boolean awaitCommit() {
            idle = true;
            if (log.committed() <= position && !stopped) {
                LockSupport.parkNanos(POLL_NANOS);
            }
            idle = false;
            if (log.committed() <= position) {
                log.poll();
            }
            return log.committed() > position && !stopped;
        }

        private void gather() {
            long until = lastFetch + (lastEvents < BUSY_EVENTS ? GATHER_NANOS : BUSY_GATHER_NANOS);
            while (!readLately
                    && wanted.get() <= position
                    && log.committed() - position < BATCH_EVENTS
                    && !stopped
                    && System.nanoTime() < until) {
                LockSupport.parkNanos(until - System.nanoTime());
            }
            readLately = false;
            lastFetch = System.nanoTime();
        }

        private void fetch() {
            log.recentAfter(position)
                    .ifPresentOrElse(
                            writes -> writes.forEach(recent -> add(recent.write(), recent)),
                            () -> log.read(tables -> tables.writesAfter(position, BATCH_EVENTS))
                                    .forEach(write -> add(write, write)));
        }

        private void add(Write write, Object payload) {
            EventMessage<Object> message = new GenericEventMessage<>(
                    Long.toString(write.position()), payload, Map.of(), Instant.ofEpochMilli(write.at()));
            fetched.add(new GenericTrackedEventMessage<>(new GlobalSequenceTrackingToken(write.callEnd()), message));
            position = write.callEnd();
        }

        @Override
        public TrackedEventMessage<?> nextAvailable() {
            return fetched.remove();
        }

        @Override
        public void close() {}
    }
}
