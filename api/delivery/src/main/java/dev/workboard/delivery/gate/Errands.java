package dev.workboard.delivery.gate;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.workboard.node.config.DataFolder;
import dev.workboard.node.wire.Failure;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs named tasks in the background, one of a name at a time. A task that has failed is not run again until it has waited. */
final class Errands implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Errands.class);
    private static final Duration FIRST_WAIT = Duration.ofSeconds(1);
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

    interface Task {
        void run() throws IOException;
    }

    private record Failed(long retryAtNanos, Duration waited) {}

    private final ExecutorService threads = Executors.newCachedThreadPool(task -> new Thread(task, "workboard-gate"));
    private final Set<String> running = ConcurrentHashMap.newKeySet();
    private final Cache<String, Failed> failures = Caffeine.newBuilder()
            .expireAfterWrite(Duration.ofMinutes(5))
            .executor(Runnable::run)
            .build();
    private final Runnable afterEach;

    Errands(Runnable afterEach) {
        this.afterEach = afterEach;
    }

    boolean mayStart(String name) {
        Failed last = failures.getIfPresent(name);
        return !running.contains(name) && (last == null || System.nanoTime() - last.retryAtNanos >= 0);
    }

    /** @param obstacle is told why the task failed, if that was for want of a file, a program or a remote */
    void start(String name, Task task, Consumer<String> obstacle) {
        if (mayStart(name) && !threads.isShutdown() && running.add(name)) {
            threads.execute(() -> {
                try {
                    run(name, task, obstacle);
                } catch (RuntimeException e) {
                    backOff(name);
                    Failure failure = Failure.of(e);
                    LOG.debug("The gate's task {} did not finish: {}", name, failure.message());
                } finally {
                    running.remove(name);
                    afterEach.run();
                }
            });
        }
    }

    private void run(String name, Task task, Consumer<String> obstacle) {
        try {
            task.run();
            failures.invalidate(name);
        } catch (IOException e) {
            backOff(name);
            if (!threads.isShutdown()) {
                obstacle.accept(
                        e instanceof FileSystemException file
                                ? file.getFile() + ": " + DataFolder.why(e)
                                : String.valueOf(e.getMessage()));
            }
        }
    }

    private void backOff(String name) {
        Failed last = failures.getIfPresent(name);
        Duration wait = last == null ? FIRST_WAIT : Collections.min(List.of(LONGEST_WAIT, last.waited.multipliedBy(2)));
        failures.put(name, new Failed(System.nanoTime() + wait.toNanos(), wait));
    }

    /** Gives the tasks a moment, so that a push is not cut short, and then interrupts them. */
    @Override
    public void close() {
        threads.shutdown();
        try {
            if (!threads.awaitTermination(5, TimeUnit.SECONDS)) {
                threads.shutdownNow();
                threads.awaitTermination(10, TimeUnit.SECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
