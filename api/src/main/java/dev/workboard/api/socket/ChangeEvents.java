package dev.workboard.api.socket;

import dev.workboard.api.Workboard;
import dev.workboard.projection.Progress;
import dev.workboard.query.session.SessionBoards;
import dev.workboard.query.session.SessionsRevision;
import dev.workboard.sql.StorageException;
import dev.workboard.table.SideTables;
import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Tells clients that cards or boards have changed: at once, and then at most once in 50 ms. Session facts change all the
 * time, so they are announced only every 5 seconds, and only while a Sessions board exists.
 */
@SuppressWarnings("FutureReturnValueIgnored") // the timer's tasks end with it
public final class ChangeEvents {
    public static final String NAME = "plugin.workboard.changed";

    private static final long MERGE_NANOS = Duration.ofMillis(50).toNanos();
    private static final int FACTS_SECONDS = 5;

    public record Change(String epoch, long revision, long cardsRevision, long sessionsRevision) {}

    private final Workboard workboard;
    private final ScheduledExecutorService timer;
    private final Consumer<Change> broadcast;
    private Progress progress;
    private long sent;
    private long sentAt = System.nanoTime() - MERGE_NANOS;
    private boolean scheduled;

    /** The registry's revision in the latest event. Only the timer's thread uses it. */
    private long factsSent;

    public ChangeEvents(Workboard workboard, ScheduledExecutorService timer, Consumer<Change> broadcast) {
        this.workboard = workboard;
        this.timer = timer;
        this.broadcast = broadcast;
        progress = workboard.views().progress();
        factsSent = facts(0);
    }

    public void start() {
        timer.scheduleAtFixedRate(this::announceFacts, FACTS_SECONDS, FACTS_SECONDS, TimeUnit.SECONDS);
    }

    public synchronized void advanced(Progress reached) {
        boolean changed = reached.cardsRevision() != progress.cardsRevision()
                || reached.boardsRevision() != progress.boardsRevision();
        progress = reached;
        if (changed && !scheduled) {
            scheduled = true;
            timer.schedule(this::announce, sentAt + MERGE_NANOS - System.nanoTime(), TimeUnit.NANOSECONDS);
        }
    }

    private void announceFacts() {
        if (facts(factsSent) != factsSent) {
            workboard
                    .queries()
                    .ask(SessionBoards::ids)
                    .thenAcceptAsync(
                            boards -> {
                                if (!boards.isEmpty()) {
                                    announce();
                                }
                            },
                            timer);
        }
    }

    private void announce() {
        factsSent = facts(factsSent);
        broadcast.accept(next(factsSent));
    }

    private synchronized Change next(long registryRevision) {
        scheduled = false;
        sentAt = System.nanoTime();
        return new Change(
                workboard.queries().epoch(),
                ++sent,
                progress.cardsRevision(),
                SessionsRevision.counter(progress, registryRevision));
    }

    /** A log that cannot be read just now must not end the events. */
    private long facts(long lastKnown) {
        try {
            return SideTables.read(workboard.log(), tables -> tables.sessions().revision());
        } catch (StorageException e) {
            return lastKnown;
        }
    }
}
