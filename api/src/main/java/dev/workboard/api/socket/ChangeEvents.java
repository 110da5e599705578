package dev.workboard.api.socket;

import dev.workboard.projection.Progress;
import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Tells clients that cards or boards have changed: at once, and then at most once in 50 ms. */
final class ChangeEvents {
    static final String NAME = "plugin.workboard.changed";

    private static final long MERGE_NANOS = Duration.ofMillis(50).toNanos();

    record Change(String epoch, long revision, long cardsRevision, long sessionsRevision) {}

    private final ScheduledExecutorService timer;
    private final Consumer<Change> broadcast;
    private Change last;
    private long lastSentAt = System.nanoTime() - MERGE_NANOS;
    private long cardsRevision;
    private boolean scheduled;

    ChangeEvents(String epoch, Progress start, ScheduledExecutorService timer, Consumer<Change> broadcast) {
        this.timer = timer;
        this.broadcast = broadcast;
        this.last = new Change(epoch, 0, start.cardsRevision(), 0);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the timer's tasks end with it
    synchronized void advanced(Progress progress) {
        cardsRevision = progress.cardsRevision();
        if (cardsRevision != last.cardsRevision && !scheduled) {
            scheduled = true;
            timer.schedule(
                    () -> broadcast.accept(next()), lastSentAt + MERGE_NANOS - System.nanoTime(), TimeUnit.NANOSECONDS);
        }
    }

    private synchronized Change next() {
        scheduled = false;
        lastSentAt = System.nanoTime();
        last = new Change(last.epoch, last.revision + 1, cardsRevision, last.sessionsRevision);
        return last;
    }
}
