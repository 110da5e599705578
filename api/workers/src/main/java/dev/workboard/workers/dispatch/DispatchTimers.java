package dev.workboard.workers.dispatch;

import dev.workboard.concurrent.Scheduler;
import dev.workboard.concurrent.TaskQueue;
import dev.workboard.log.EventLog;
import java.time.Duration;
import java.time.InstantSource;
import java.util.function.BooleanSupplier;

/**
 * Does the part of dispatch that the passing of time calls for. Each second it asks whether anything can be due, which takes no query, so a server
 * with nothing to wait for does next to nothing. It asks the clock, and does not sleep until a deadline, because the clock may jump.
 */
final class DispatchTimers {
    private static final Duration TICK = Duration.ofSeconds(1);
    private static final Duration SIDE_TABLES = Duration.ofMinutes(1);

    /**
     * What is done when something may be due.
     *
     * @param busy whether there are runs, runners or waiting callers, whose limits are checked each second
     */
    record Work(BooleanSupplier busy, Runnable onEachNode, Runnable onLeader) {}

    private final TaskQueue timer;
    private final InstantSource clock;
    private final EventLog log;
    private final LeaderRole leader;
    private final Sweeper sweeper;
    private final ScheduleTrigger schedules;
    private final Work work;

    // Only the timer's tasks use the fields below.
    private long seenPosition = -1;
    private long lookedAt;
    private long dueAt;

    DispatchTimers(
            Scheduler scheduler,
            InstantSource clock,
            EventLog log,
            LeaderRole leader,
            Sweeper sweeper,
            ScheduleTrigger schedules,
            Work work) {
        timer = scheduler.queue("dispatch by the clock");
        this.clock = clock;
        this.log = log;
        this.leader = leader;
        this.sweeper = sweeper;
        this.schedules = schedules;
        this.work = work;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // they end with the timer
    void start() {
        Runnable sideTables = whileLeading(sweeper::sweepSideTables);
        timer.execute(this::tick);
        timer.execute(sideTables);
        timer.every(TICK, this::tick);
        timer.every(SIDE_TABLES, sideTables);
    }

    private void tick() {
        long now = clock.millis();
        long position = log.committed();
        if (position != seenPosition || now >= dueAt || now < lookedAt || work.busy.getAsBoolean()) {
            seenPosition = position;
            lookedAt = now;
            dueAt = now;
            // Each step is a task of its own, so that one which fails stops no other.
            timer.execute(work.onEachNode);
            timer.execute(whileLeading(work.onLeader));
            timer.execute(whileLeading(schedules::fireDue));
            // If this fails, or another node leads, the next tick looks again.
            timer.execute(whileLeading(() -> dueAt = Math.min(sweeper.sweepCards(now), schedules.nextDueAt())));
        }
    }

    private Runnable whileLeading(Runnable task) {
        return () -> {
            if (leader.leads() && !timer.isClosed()) {
                task.run();
            }
        };
    }

    void stop() {
        timer.close();
    }
}
