package dev.workboard.protocol.socket;

import dev.workboard.concurrent.Scheduler;
import dev.workboard.concurrent.TaskQueue;
import dev.workboard.domain.DomainEvent;
import dev.workboard.log.EventLog;
import dev.workboard.node.reaction.Reaction;
import dev.workboard.projection.Progress;
import dev.workboard.projection.Views;
import dev.workboard.query.bus.Queries;
import dev.workboard.query.session.ListSessionsBoards;
import dev.workboard.query.session.SessionsRevision;
import dev.workboard.sql.StorageException;
import dev.workboard.table.SideTables;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.axonframework.eventhandling.EventHandler;
import org.axonframework.messaging.annotation.MetaDataValue;

/**
 * Tells clients that cards or boards have changed: at once, and then at most once in 50 ms. Session facts change all the
 * time, so they are announced only every 5 seconds, and only while a Sessions board exists.
 */
@SuppressWarnings("FutureReturnValueIgnored") // the timer's tasks end with it
public final class ChangeEvents implements AutoCloseable {

    private static final long MERGE_NANOS = Duration.ofMillis(50).toNanos();
    /** Telling very many clients takes long. The next announcement waits this many times as long, so that most of the processor is left for calls. */
    private static final int PAUSE_FACTOR = 30;

    private static final long LONGEST_MERGE_NANOS = Duration.ofSeconds(1).toNanos();
    private static final int FACTS_SECONDS = 5;

    public record Payload(String epoch, long revision, long cardsRevision, long sessionsRevision) {}

    private final EventLog log;
    private final Views views;
    private final Queries queries;
    private final List<Consumer<Payload>> subscribers = new CopyOnWriteArrayList<>();
    private final TaskQueue timer;

    // Only the timer's tasks use the fields below.
    private Progress progress;
    private long sent;
    private long quietUntil = System.nanoTime();
    private boolean scheduled;
    private long factsSent;

    public ChangeEvents(EventLog log, Views views, Queries queries, Scheduler scheduler) {
        timer = scheduler.queue("change events");
        this.log = log;
        this.views = views;
        this.queries = queries;
        progress = views.progress();
        factsSent = factsRevision(0);
        timer.every(Duration.ofSeconds(FACTS_SECONDS), this::announceFacts);
    }

    public void subscribe(Consumer<Payload> subscriber) {
        subscribers.add(subscriber);
    }

    /**
     * Announces a change once the views show this event, because the announcement names the revision that a list would
     * have.
     */
    @EventHandler
    void on(DomainEvent event, @MetaDataValue(Reaction.POSITION) Long position) {
        views.reached(position).thenAcceptAsync(this::advanced, timer);
    }

    private void advanced(Progress reached) {
        if (reached.cardsRevision() > progress.cardsRevision()
                || reached.boardsRevision() > progress.boardsRevision()) {
            progress = reached;
            if (!scheduled) {
                scheduled = true;
                timer.after(Duration.ofNanos(quietUntil - System.nanoTime()), this::announce);
            }
        }
    }

    private void announceFacts() {
        if (factsRevision(factsSent) != factsSent) {
            queries.ask(new ListSessionsBoards())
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
        scheduled = false;
        long began = System.nanoTime();
        factsSent = factsRevision(factsSent);
        Progress shown = views.progress().position() > progress.position() ? views.progress() : progress;
        progress = shown;
        Payload change =
                new Payload(queries.epoch(), ++sent, shown.cardsRevision(), SessionsRevision.counter(shown, factsSent));
        subscribers.forEach(subscriber -> subscriber.accept(change));
        quietUntil = began
                + Math.max(MERGE_NANOS, Math.min(LONGEST_MERGE_NANOS, PAUSE_FACTOR * (System.nanoTime() - began)));
    }

    /**
     * Returns the revision of the session registry. If the log cannot be read just now, it returns the last known one.
     */
    private long factsRevision(long lastKnown) {
        try {
            return SideTables.read(log, tables -> tables.sessions().revision());
        } catch (StorageException e) {
            return lastKnown;
        }
    }

    @Override
    public void close() {
        timer.abort();
    }
}
