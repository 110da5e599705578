package dev.workboard.delivery.gate;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.workboard.concurrent.Backoff;
import dev.workboard.concurrent.Scheduler;
import dev.workboard.concurrent.TaskQueue;
import dev.workboard.node.wire.Failure;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs named tasks in the background, one of a name at a time. A task that has failed is not run again until it has waited. */
final class GateTasks implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(GateTasks.class);
    private static final Backoff BACKOFF = new Backoff(Duration.ofSeconds(1), Duration.ofSeconds(10));

    interface Task {
        void run() throws IOException;
    }

    private record Failed(long retryAtNanos, int inARow) {}

    private final TaskQueue threads;
    /** The group of each task that is running, by the task's name. */
    private final Map<String, String> running = new ConcurrentHashMap<>();

    private final Cache<String, Failed> failures = Caffeine.newBuilder()
            .expireAfterWrite(Duration.ofMinutes(5))
            .executor(Runnable::run)
            .build();
    private final Runnable afterEach;

    GateTasks(Scheduler scheduler, Runnable afterEach) {
        threads = scheduler.queue("the gate's tasks", Integer.MAX_VALUE);
        this.afterEach = afterEach;
    }

    boolean mayStart(String name) {
        Failed last = failures.getIfPresent(name);
        return !running.containsKey(name) && (last == null || System.nanoTime() - last.retryAtNanos >= 0);
    }

    void start(String name, Task task, Consumer<IOException> obstacle) {
        start(name, name, 1, task, obstacle);
    }

    /**
     * Starts a task unless its group has {@code most} running. Only one thread may start tasks.
     *
     * @param obstacle is told why the task failed, unless it was cancelled or the log was away
     */
    void start(String name, String group, int most, Task task, Consumer<IOException> obstacle) {
        if (mayStart(name) && !threads.isClosed() && Collections.frequency(running.values(), group) < most) {
            running.put(name, group);
            threads.execute(() -> {
                try {
                    run(name, task).filter(trouble -> !threads.isClosed()).ifPresent(obstacle);
                } catch (RuntimeException e) {
                    LOG.debug(
                            "What holds the gate's task {} was not recorded: {}",
                            name,
                            Failure.of(e).message());
                } finally {
                    running.remove(name);
                    afterEach.run();
                }
            });
        }
    }

    /** Returns what is in the task's way, if a person should know. */
    private Optional<IOException> run(String name, Task task) {
        try {
            task.run();
            failures.invalidate(name);
            return Optional.empty();
        } catch (CancellationException unwanted) {
            return Optional.empty();
        } catch (IOException e) {
            backOff(name);
            return Optional.of(e);
        } catch (RuntimeException e) {
            backOff(name);
            return Optional.of(Failure.of(e))
                    .filter(failure -> failure.retryable() == null)
                    .map(failure -> new IOException(failure.message(), e));
        }
    }

    private void backOff(String name) {
        Failed last = failures.getIfPresent(name);
        int inARow = last == null ? 1 : last.inARow + 1;
        failures.put(name, new Failed(System.nanoTime() + BACKOFF.after(inARow).toNanos(), inARow));
    }

    /** Gives the tasks a moment, so that a push is not cut short, and then interrupts them. */
    @Override
    public void close() {
        if (!threads.closeAndAwait(Duration.ofSeconds(5))) {
            threads.abort();
            threads.closeAndAwait(Duration.ofSeconds(10));
        }
    }
}
