package dev.workboard.workers.dispatch;

import dev.workboard.command.dispatch.Interruption;
import dev.workboard.domain.session.Session;
import dev.workboard.workers.runtime.RunnerPool;
import dev.workboard.workers.runtime.WorkerRuntime;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Knows whether this node leads, and takes over or lets go of the runs on runners and on the Gateway when that changes. */
final class LeaderRole {
    private static final Duration LAUNCH_PATIENCE = Duration.ofSeconds(30);
    private static final WorkerRuntime.Ending LEAD_LOST =
            new WorkerRuntime.Ending(Session.Run.KILLED, "The server has lost the lead.", Interruption.SERVER_STOPPED);

    private final DispatchQueue thread;
    private final WorkerRuntime runtime;
    private final RunnerPool runners;
    private final SupervisedRuns runs;
    private final OrphanedRuns orphans;
    private final Runnable slotFreed;
    private volatile boolean leads;

    LeaderRole(
            boolean leads,
            DispatchQueue thread,
            WorkerRuntime runtime,
            RunnerPool runners,
            SupervisedRuns runs,
            OrphanedRuns orphans,
            Runnable slotFreed) {
        this.leads = leads;
        this.thread = thread;
        this.runtime = runtime;
        this.runners = runners;
        this.runs = runs;
        this.orphans = orphans;
        this.slotFreed = slotFreed;
    }

    boolean leads() {
        return leads;
    }

    void recover() {
        if (leads) {
            orphans.takeOver(runners, slotFreed);
        }
        orphans.recover(leads);
    }

    void change(boolean leading, Runnable rest) {
        thread.execute(() -> {
            leads = leading;
            try {
                if (leading) {
                    settleOrphans();
                } else {
                    handOver();
                }
            } finally {
                rest.run();
            }
        });
    }

    void settleOrphans() {
        if (leads && !thread.isClosing()) {
            orphans.takeOver(runners, slotFreed);
        }
        orphans.settle(leads);
    }

    /**
     * Stops watching the runs that go on without this server, so that the new leader can resume them. Launches of such
     * runs are cancelled and awaited first, so that none starts a run after the others have been let go.
     */
    private void handOver() {
        List<PendingLaunch> launches = runs.all().stream()
                .filter(run -> runtime.runsElsewhere(run.facts.agentId()))
                .map(run -> run.launch)
                .toList();
        launches.forEach(launch -> launch.cancel(LEAD_LOST));
        CompletableFuture.allOf(launches.stream().map(launch -> launch.over).toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, LAUNCH_PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join();
        runners.standBy();
        runs.all().stream().filter(SupervisedRun::outlivesServer).forEach(run -> {
            runs.remove(run);
            run.finished.complete(null);
        });
    }
}
