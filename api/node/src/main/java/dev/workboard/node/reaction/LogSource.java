package dev.workboard.node.reaction;

import dev.workboard.log.Entry;
import dev.workboard.log.EntryPage;
import dev.workboard.log.Envelope;
import dev.workboard.log.EventLog;
import dev.workboard.log.EventSelection;
import dev.workboard.log.UnreadableEvent;
import dev.workboard.sql.StorageException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.axonframework.common.stream.BlockingStream;
import org.axonframework.eventhandling.GenericDomainEventMessage;
import org.axonframework.eventhandling.GenericTrackedDomainEventMessage;
import org.axonframework.eventhandling.GlobalSequenceTrackingToken;
import org.axonframework.eventhandling.TrackedEventMessage;
import org.axonframework.eventhandling.TrackingToken;
import org.axonframework.messaging.StreamableMessageSource;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Feeds one reaction's processor with the committed events that it has handlers for. A token is an event's position. */
final class LogSource implements StreamableMessageSource<TrackedEventMessage<?>> {
    private static final Logger LOG = LoggerFactory.getLogger(LogSource.class);

    /** One read looks at this many positions at most, and stops earlier if their events are large. */
    static final int POSITIONS_PER_READ = 1000;

    /** The first event after a pause is read at once. In a burst, reads are this far apart, so that writers keep the cores. */
    private static final long GATHER_NANOS = Duration.ofMillis(40).toNanos();

    private static final long RETRY_NANOS = Duration.ofMillis(250).toNanos();

    private record Waiter(long position, CompletableFuture<Void> passed) {}

    private final EventLog log;
    private final EventSelection selection;
    private final Queue<Waiter> waiters = new ConcurrentLinkedQueue<>();
    private volatile @Nullable Thread reader;
    private volatile boolean idle;
    private volatile boolean open;

    LogSource(EventLog log, EventSelection selection) {
        this.log = log;
        this.selection = selection;
        log.onCommit(() -> {
            if (idle) {
                LockSupport.unpark(reader);
            }
        });
    }

    void open() {
        open = true;
    }

    /** Ends the processor's wait for events, and everybody's wait for the processor. */
    void close() {
        open = false;
        LockSupport.unpark(reader);
        release(Long.MAX_VALUE);
    }

    /** Completes when the handlers have run for every event up to the position, or at once if the source is closed. */
    CompletableFuture<Void> passed(long position) {
        Waiter waiter = new Waiter(position, new CompletableFuture<>());
        waiters.add(waiter);
        LockSupport.unpark(reader);
        if (!open) {
            release(Long.MAX_VALUE);
        }
        return waiter.passed;
    }

    private void release(long position) {
        for (Iterator<Waiter> each = waiters.iterator(); each.hasNext(); ) {
            Waiter waiter = each.next();
            if (waiter.position <= position) {
                each.remove();
                waiter.passed.complete(null);
            }
        }
    }

    @Override
    public BlockingStream<TrackedEventMessage<?>> openStream(@Nullable TrackingToken token) {
        reader = Thread.currentThread();
        return new Reading(token == null ? 0 : token.position().orElseThrow());
    }

    private final class Reading implements BlockingStream<TrackedEventMessage<?>> {
        private final Queue<TrackedEventMessage<?>> fetched = new ArrayDeque<>();
        private long position;
        private long nextReadAt = System.nanoTime();

        Reading(long position) {
            this.position = position;
        }

        /** The processor waits for an event only between batches, so by then it has handled all that was fetched. */
        @Override
        public boolean hasNextAvailable(int timeout, TimeUnit unit) {
            if (fetched.isEmpty() && timeout > 0) {
                release(position);
                if (awaitCommit(unit.toNanos(timeout))) {
                    gather();
                    fetch();
                }
            }
            return !fetched.isEmpty();
        }

        private boolean awaitCommit(long nanos) {
            idle = true;
            if (open && log.committed() <= position && waiters.isEmpty()) {
                LockSupport.parkNanos(nanos);
            }
            idle = false;
            return open && log.committed() > position;
        }

        private void gather() {
            while (open
                    && waiters.isEmpty()
                    && log.committed() - position < POSITIONS_PER_READ
                    && nextReadAt - System.nanoTime() > 0) {
                LockSupport.parkNanos(nextReadAt - System.nanoTime());
            }
            // All reactions keep the same beat, so that one fetch of other nodes' events serves them all.
            nextReadAt = (Math.floorDiv(System.nanoTime(), GATHER_NANOS) + 1) * GATHER_NANOS;
        }

        /** No event is ever skipped. Axon would try again too, but only after up to a minute. */
        private void fetch() {
            long upTo = Math.min(log.committed(), position + POSITIONS_PER_READ);
            try {
                EntryPage page = selection
                        .recall(log, position, upTo)
                        .map(entries -> new EntryPage(entries, false))
                        .orElseGet(() -> selection.read(log, position, upTo));
                page.entries().forEach(entry -> fetched.add(messageOf(entry)));
                position = page.cut() ? page.last().position() : upTo;
                nextReadAt = page.cut() ? System.nanoTime() : nextReadAt;
            } catch (StorageException | UnreadableEvent e) {
                LOG.debug("The log cannot be read after position {}, which the views report", position, e);
                LockSupport.parkNanos(RETRY_NANOS);
            }
        }

        @Override
        public Optional<TrackedEventMessage<?>> peek() {
            return Optional.ofNullable(fetched.peek());
        }

        @Override
        public TrackedEventMessage<?> nextAvailable() {
            return fetched.remove();
        }

        @Override
        public void close() {}
    }

    private static TrackedEventMessage<?> messageOf(Entry entry) {
        Envelope row = entry.envelope();
        return new GenericTrackedDomainEventMessage<>(
                new GlobalSequenceTrackingToken(row.position()),
                new GenericDomainEventMessage<>(
                        null,
                        row.stream(),
                        row.sequence(),
                        entry.event(),
                        Map.of(Reaction.POSITION, row.position()),
                        Long.toString(row.position()),
                        Instant.ofEpochMilli(row.at())));
    }
}
