package dev.workboard.projection;

import dev.workboard.concurrent.Scheduler;
import dev.workboard.concurrent.TaskQueue;
import dev.workboard.domain.BoardAccess;
import dev.workboard.domain.Unavailable;
import dev.workboard.log.EventLog;
import dev.workboard.log.UnreadableEvent;
import dev.workboard.sql.Sql;
import dev.workboard.sql.StorageException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The views file, kept current. If it turns out damaged it is rebuilt; after any other failure the projectors try again each second. */
@SuppressWarnings("FutureReturnValueIgnored") // the repair tasks report through failed()
public final class Views implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Views.class);

    private static final Duration IDLE = Duration.ofSeconds(1);
    private static final int EVENTS_WHILE_IDLE = 200;

    private final Path file;
    private final EventLog log;
    private final LogTail tail;
    private final PositionWaiters waiters = new PositionWaiters();
    private final TaskQueue repairs;
    private final AtomicBoolean retryDue = new AtomicBoolean();
    private final AtomicBoolean indexingDue = new AtomicBoolean();
    /** Readers share the projection, and replacing it shuts them out. */
    private final ReadWriteLock replacing = new ReentrantReadWriteLock();

    private final AtomicBoolean damaged = new AtomicBoolean();
    private volatile Projection projection;
    private volatile @Nullable Unavailable failure;
    private volatile boolean closed;

    public Views(Path file, EventLog log, Scheduler scheduler) {
        repairs = scheduler.queue("views");
        this.file = file;
        this.log = log;
        tail = new LogTail(log);
        projection = new Projection(file, log, tail, this::advanced, this::failed);
        waiters.advance(projection.projectors.stored());
    }

    /** Starts following the log. */
    public void start() {
        projection.processor.start();
        indexWhenIdle();
    }

    public Progress progress() {
        return waiters.progress();
    }

    /** How many committed events the views do not show yet. */
    public long lag() {
        return Math.max(0, log.committed() - progress().position());
    }

    /** Why the projectors are stuck, if they are. */
    public @Nullable Unavailable failure() {
        return failure;
    }

    /** Completes when a read will show all that is committed now. */
    public CompletableFuture<Progress> current() {
        return log.latest().thenCompose(this::showing);
    }

    private CompletableFuture<Progress> showing(long position) {
        tail.expectReader();
        CompletableFuture<Progress> reached = waiters.await(position);
        if (!reached.isDone()) {
            tail.hurry(position);
            if (failure != null) {
                repairs.execute(this::answerWithoutProjectors);
            }
        }
        return closed ? CompletableFuture.failedFuture(shuttingDown()) : reached;
    }

    /** Completes when a read will show the position. Unlike {@link #current()}, it lets the projectors gather a batch. */
    public CompletableFuture<Progress> reached(long position) {
        return failure == null ? waiters.await(position) : showing(position);
    }

    /** Completes when the views have got past the position. Completing it early gives up the wait. */
    public CompletableFuture<Progress> beyond(long position) {
        waiters.forgetThoseWhoGaveUp();
        return waiters.await(position + 1);
    }

    /** Leaves no trace on disk of what was redacted. */
    public void scrub() {
        projection.projectors.scrub();
    }

    /** Throws {@link StorageException.Corrupt} if the file is damaged, and then rebuilds it. */
    public <T> T read(Function<Sql, T> query) {
        return read(BoardAccess.ALL, query);
    }

    /** Reads the rows of some boards. While the projectors are stuck, only a reader of all boards gets a preview. */
    public <T> T read(BoardAccess boards, Function<Sql, T> query) {
        replacing.readLock().lock();
        try {
            Unavailable stuck = failure;
            if (stuck == null || lag() == 0) {
                return boards.only() == null
                        ? projection.readers.read(query)
                        : projection.limited.read(boards.only(), query);
            }
            if (boards.isLimited()) {
                throw stuck;
            }
            return preview(query, stuck);
        } catch (StorageException.Corrupt e) {
            failed(e);
            throw e;
        } finally {
            replacing.readLock().unlock();
        }
    }

    private <T> T preview(Function<Sql, T> query, Unavailable stuck) {
        try {
            return projection.projectors.preview(query).orElseThrow(() -> stuck);
        } catch (UnreadableEvent e) {
            throw stuck;
        }
    }

    private void advanced(Progress reached) {
        failure = null;
        if (!damaged.get()) {
            waiters.advance(reached);
        }
        log.recent().shownUpTo(reached.position());
        indexWhenIdle();
    }

    /** Lets the search index catch up once the views have had little to do for a moment. */
    private void indexWhenIdle() {
        if (!indexingDue.getAndSet(true)) {
            long from = progress().position();
            repairs.after(IDLE, () -> {
                indexingDue.set(false);
                boolean more = true;
                while (more && progress().position() - from < EVENTS_WHILE_IDLE) {
                    more = advanceSearchIndex();
                }
                if (more) {
                    indexWhenIdle();
                }
            });
        }
    }

    private synchronized boolean advanceSearchIndex() {
        try {
            return !closed && failure == null && !damaged.get() && projection.projectors.advanceSearchIndex();
        } catch (StorageException.Corrupt e) {
            failed(e);
            return false;
        }
    }

    private void failed(Throwable cause) {
        if (!(cause instanceof StorageException.Corrupt)) {
            if (failure == null && !closed) {
                LOG.warn("The views are stuck, and will keep trying: {}", cause.getMessage());
            }
            failure = new Unavailable(
                    "The views are stuck at position " + progress().position() + ". " + cause.getMessage(), cause);
            repairs.execute(this::answerWithoutProjectors);

        } else if (!damaged.getAndSet(true)) {
            LOG.warn("The views file is damaged, and is being rebuilt: {}", cause.getMessage());
            waiters.advance(Progress.NONE);
            repairs.execute(this::retry);
        }
        retryLater();
    }

    private void retryLater() {
        if (!retryDue.getAndSet(true)) {
            repairs.after(Duration.ofSeconds(1), () -> {
                retryDue.set(false);
                retry();
                if (failure != null || damaged.get()) {
                    retryLater();
                }
            });
        }
    }

    private void answerWithoutProjectors() {
        List<CompletableFuture<Progress>> waiting = failure == null ? List.of() : waiters.takeUpTo(log.committed());
        if (!waiting.isEmpty()) {
            try {
                Progress previewed = read(Progress::read);
                waiting.forEach(waiter -> waiter.complete(previewed));
            } catch (RuntimeException e) {
                waiting.forEach(waiter -> waiter.completeExceptionally(e));
            }
        }
    }

    /** Axon would try again by itself, but after up to a minute. */
    private synchronized void retry() {
        try {
            if (!closed && (failure != null || damaged.get())) {
                projection.processor.shutDown();
                if (damaged.get()) {
                    replace();
                }
                log.poll();
                if (lag() == 0) {
                    failure = null;
                }
                projection.processor.start();
            }
        } catch (RuntimeException e) {
            failed(new StorageException(String.valueOf(e.getMessage()), e));
        }
    }

    private void replace() {
        replacing.writeLock().lock();
        try {
            projection.close();
            ViewsFile.delete(file);
            projection = new Projection(file, log, tail, this::advanced, this::failed);
            waiters.advance(Progress.NONE);
            damaged.set(false);
        } finally {
            replacing.writeLock().unlock();
        }
    }

    private static Unavailable shuttingDown() {
        return new Unavailable("The server is shutting down.", null);
    }

    @Override
    public synchronized void close() {
        closed = true;
        repairs.abort();
        CompletableFuture<Void> stopped = projection.processor.shutdownAsync();
        tail.stop();
        stopped.join();
        waiters.takeUpTo(Long.MAX_VALUE).forEach(waiter -> waiter.completeExceptionally(shuttingDown()));
        projection.close();
    }
}
