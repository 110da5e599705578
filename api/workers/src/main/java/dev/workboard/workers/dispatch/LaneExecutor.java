package dev.workboard.workers.dispatch;

import dev.workboard.concurrent.Scheduler;
import dev.workboard.concurrent.TaskQueue;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs tasks that may block. Each lane is a queue of its own, so a stuck lane holds no other. */
final class LaneExecutor {
    /** A queue of tasks, of which at most {@code width} run at once. */
    record Lane(String name, int width) {}

    private final Scheduler scheduler;
    private final Map<Lane, TaskQueue> lanes = new HashMap<>();
    private boolean closed;

    LaneExecutor(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    /** Drops the task if the executor has been shut down. */
    synchronized void execute(Lane lane, Runnable task) {
        if (!closed) {
            lanes.values().removeIf(TaskQueue::isIdle);
            lanes.computeIfAbsent(lane, idle -> scheduler.queue(lane.name, lane.width))
                    .execute(task);
        }
    }

    /** Lets the tasks go on for at most this long. It then interrupts those that run, and drops those that wait. */
    void shutdown(Duration grace) {
        List<TaskQueue> open;
        synchronized (this) {
            closed = true;
            open = List.copyOf(lanes.values());
        }
        long deadline = System.nanoTime() + grace.toNanos();
        open.forEach(lane -> lane.closeAndAwait(Duration.ofNanos(deadline - System.nanoTime())));
        open.forEach(TaskQueue::abort);
    }
}
