package dev.workboard.workers.dispatch;

import dev.workboard.node.wire.Failure;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Helps with work for which no caller waits. */
final class BackgroundTasks {
    private static final Logger LOG = LoggerFactory.getLogger(BackgroundTasks.class);

    private BackgroundTasks() {}

    /** Returns a single thread that drops the tasks which reach it after its shutdown. */
    static ScheduledExecutorService thread(String name) {
        ScheduledThreadPoolExecutor executor = new ScheduledThreadPoolExecutor(
                1, task -> new Thread(task, name), new ThreadPoolExecutor.DiscardPolicy());
        executor.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        return executor;
    }

    /**
     * Wraps a task so that a failure is logged and does not cancel its schedule. An unavailable log is not logged here,
     * since the writer and the views report that themselves.
     */
    static Runnable logged(Runnable task) {
        return () -> {
            try {
                task.run();
            } catch (RuntimeException e) {
                Failure failure = Failure.of(e);
                if (failure.retryable() == null) {
                    LOG.warn("Background work failed, and will be tried again: {}", failure.message());
                }
            }
        };
    }
}
