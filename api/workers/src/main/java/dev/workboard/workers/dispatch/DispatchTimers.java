package dev.workboard.workers.dispatch;

import dev.workboard.node.cluster.Cluster;
import dev.workboard.workers.runtime.WorkerRuntime;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Says what dispatch does by the clock, how often, and which of it only the leader does. */
final class DispatchTimers {
    private final ScheduledExecutorService timer = BackgroundTasks.thread("workboard-timer");
    private final Cluster cluster;
    private final DispatchThread thread;
    private final LeaderRole leader;
    private final AutoDispatch automatic;
    private final Reviewers reviewers;
    private final ClaimWaiters waiting;
    private final WorkerRuntime runtime;
    private final Supervisor supervisor;
    private final Sweeper sweeper;
    private final ScheduleTrigger scheduler;

    DispatchTimers(
            Cluster cluster,
            DispatchThread thread,
            LeaderRole leader,
            AutoDispatch automatic,
            Reviewers reviewers,
            ClaimWaiters waiting,
            WorkerRuntime runtime,
            Supervisor supervisor,
            Sweeper sweeper,
            ScheduleTrigger scheduler) {
        this.cluster = cluster;
        this.thread = thread;
        this.leader = leader;
        this.automatic = automatic;
        this.reviewers = reviewers;
        this.waiting = waiting;
        this.runtime = runtime;
        this.supervisor = supervisor;
        this.sweeper = sweeper;
        this.scheduler = scheduler;
    }

    void start() {
        thread.eachSecond(whileLeading(reviewers::start));
        if (cluster.shared()) {
            thread.eachSecond(leader::settleOrphans);
        }
        every(1, () -> {
            automatic.queuePass();
            waiting.offerWork();
            runtime.checkRunners();
            supervisor.checkLimits();
        });
        every(1, whileLeading(sweeper::sweepCards));
        every(1, whileLeading(scheduler::fireDue));
        every(60, whileLeading(sweeper::sweepSideTables));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the task logs its own failures
    private void every(int seconds, Runnable task) {
        timer.scheduleWithFixedDelay(BackgroundTasks.logged(task), 0, seconds, TimeUnit.SECONDS);
    }

    private Runnable whileLeading(Runnable task) {
        return () -> {
            if (leader.leads() && !thread.isClosing()) {
                task.run();
            }
        };
    }

    void stop() {
        timer.shutdown();
    }
}
