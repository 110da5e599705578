package dev.workboard.projection;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.workboard.domain.Unavailable;
import dev.workboard.log.EventLog;
import dev.workboard.log.Write;
import dev.workboard.sql.Readers;
import dev.workboard.sql.Sql;
import dev.workboard.sql.Sqlite;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.axonframework.eventhandling.EventTrackerStatus;
import org.axonframework.eventhandling.PropagatingErrorHandler;
import org.axonframework.eventhandling.SimpleEventHandlerInvoker;
import org.axonframework.eventhandling.TrackingEventProcessor;
import org.axonframework.eventhandling.TrackingEventProcessorConfiguration;
import org.jspecify.annotations.Nullable;

/** The views file, kept current. */
public final class Views implements AutoCloseable {
    /** Is told of each batch, on the projectors' thread, before any query that waits for it. */
    public interface Listener {
        void projected(Progress reached, List<Write> writes);
    }

    private record Waiter(long position, CompletableFuture<Progress> reached) {}

    private final EventLog log;
    private final Sql writing;
    private final Readers readers;
    private final LogTail tail;
    private final Projectors projectors;
    private final TrackingEventProcessor processor;
    private final List<Waiter> waiters = new ArrayList<>();
    private final List<Listener> listeners = new CopyOnWriteArrayList<>();
    private volatile Progress progress;
    private volatile @Nullable Unavailable failure;

    public Views(Path file, EventLog log) {
        this.log = log;
        Sqlite sqlite = ViewsFile.prepare(file, log);
        writing = sqlite.connect();
        readers = new Readers(sqlite::connect);
        progress = Progress.read(writing);
        tail = new LogTail(log);
        projectors = new Projectors(writing, log, this::advanced);
        processor = TrackingEventProcessor.builder()
                .name("views")
                .messageSource(tail)
                .eventHandlerInvoker(SimpleEventHandlerInvoker.builder()
                        .eventHandlers(projectors)
                        .sequencingPolicy(event -> "log")
                        .listenerInvocationErrorHandler(PropagatingErrorHandler.INSTANCE)
                        .build())
                .tokenStore(projectors)
                .transactionManager(projectors)
                .trackingEventProcessorConfiguration(TrackingEventProcessorConfiguration.forSingleThreadedProcessing()
                        .andBatchSize(2 * LogTail.BATCH_EVENTS)
                        .andEventTrackerStatusChangeListener(
                                statuses -> statuses.values().forEach(this::noteError)))
                .build();
    }

    /** Starts following the log. */
    public void start() {
        processor.start();
    }

    public Progress progress() {
        return progress;
    }

    /** How many committed events the views do not show yet. */
    public long lag() {
        return Math.max(0, log.committed() - progress.position());
    }

    /** Why the projectors are stuck, if they are. They keep trying. */
    public @Nullable Unavailable failure() {
        return failure;
    }

    public void listen(Listener listener) {
        listeners.add(listener);
    }

    /** Completes when the views show all that is committed now. */
    public CompletableFuture<Progress> current() {
        long position = log.committed();
        synchronized (waiters) {
            if (progress.position() >= position) {
                return completedFuture(progress);
            }
            if (failure != null) {
                return CompletableFuture.failedFuture(failure);
            }
            Waiter waiter = new Waiter(position, new CompletableFuture<>());
            waiters.add(waiter);
            tail.hurry(position);
            return waiter.reached;
        }
    }

    /** Completes when the views have got past the position. Completing it early gives up the wait. */
    public CompletableFuture<Progress> beyond(long position) {
        synchronized (waiters) {
            Waiter waiter = new Waiter(
                    position + 1,
                    progress.position() > position ? completedFuture(progress) : new CompletableFuture<>());
            waiters.add(waiter);
            waiters.removeIf(each -> each.reached.isDone());
            return waiter.reached;
        }
    }

    /** Leaves no trace on disk of what was redacted. */
    public void scrub() {
        projectors.scrub();
    }

    public <T> T read(Function<Sql, T> query) {
        return readers.read(query);
    }

    private void advanced(Progress reached, List<Write> writes) {
        listeners.forEach(listener -> listener.projected(reached, writes));
        progress = reached;
        failure = null;
        takeWaitersUpTo(reached.position()).forEach(waiter -> waiter.reached.complete(reached));
    }

    private void noteError(EventTrackerStatus status) {
        if (status.isErrorState()) {
            String message = "The views are stuck at position " + progress.position() + ". "
                    + status.getError().getMessage();
            fail(new Unavailable(message, status.getError()));
        }
    }

    private void fail(Unavailable cause) {
        failure = cause;
        takeWaitersUpTo(Long.MAX_VALUE).forEach(waiter -> waiter.reached.completeExceptionally(cause));
    }

    private List<Waiter> takeWaitersUpTo(long position) {
        synchronized (waiters) {
            List<Waiter> due = waiters.stream()
                    .filter(waiter -> waiter.position <= position)
                    .toList();
            waiters.removeIf(waiter -> waiter.position <= position);
            return due;
        }
    }

    @Override
    public void close() {
        CompletableFuture<Void> stopped = processor.shutdownAsync();
        tail.stop();
        stopped.join();
        fail(new Unavailable("The server is shutting down.", null));
        readers.close();
        writing.close();
    }
}
