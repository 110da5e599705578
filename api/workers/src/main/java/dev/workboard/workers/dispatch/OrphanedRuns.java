package dev.workboard.workers.dispatch;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Command;
import dev.workboard.command.Writer;
import dev.workboard.command.dispatch.FailAbandonedRun;
import dev.workboard.command.dispatch.ListLaunched;
import dev.workboard.command.dispatch.RunClaim;
import dev.workboard.command.dispatch.SettleRun;
import dev.workboard.command.session.ReportSessions;
import dev.workboard.command.session.SessionFacts;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.session.Session;
import dev.workboard.node.cluster.Cluster;
import dev.workboard.workers.runtime.RunnerPool;
import dev.workboard.workers.runtime.WorkerRuntime;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/**
 * Finds the cards that are claimed for a run which nobody watches, and takes the run up or fails it. It runs on the
 * dispatch thread, where a run is registered straight after its claim, so a launch under way is never taken for one.
 */
final class OrphanedRuns {
    /** Who started an inherited run is not known, so after an interruption its card is started as any ready one is. */
    private static void leaveToDispatch() {}

    private final InstantSource clock;
    private final Writer writer;
    private final Cluster cluster;
    private final WorkerRuntime runtime;
    private final SupervisedRuns runs;
    private final Supervisor supervisor;

    OrphanedRuns(
            InstantSource clock,
            Writer writer,
            Cluster cluster,
            WorkerRuntime runtime,
            SupervisedRuns runs,
            Supervisor supervisor) {
        this.clock = clock;
        this.writer = writer;
        this.cluster = cluster;
        this.runtime = runtime;
        this.runs = runs;
        this.supervisor = supervisor;
    }

    /**
     * Resumes or fails each run that this node does not watch. The leader resumes all runs on the Gateway. Any other
     * run belongs to the node that started it, and the leader fails it once that node is dead.
     */
    void settle(boolean leads) {
        for (ListLaunched.Launched launched : send(new ListLaunched())) {
            Card card = launched.card();
            if (runs.has(RunClaim.of(card))
                    || (leads ? !card.awaitsLaunch() && resume(card) : runtime.runsElsewhere(card.owner()))) {
                continue;
            }
            // A run of this node is unwatched if its claim was committed but the commit's outcome never arrived.
            if (launched.node() == cluster.node() || (leads && cluster.isDead(launched.node()))) {
                send(new FailAbandonedRun(RunClaim.of(card)));
            }
        }
    }

    /** Resumes watching the card's run, if that can have outlived the server that started it. Returns whether it did. */
    private boolean resume(Card card) {
        Optional<WorkerRuntime.Run> resumed = runtime.resume(card);
        resumed.ifPresent(run -> supervisor.watch(
                supervisor.register(RunClaim.of(card), SettleRun.Worker.of(card, false), OrphanedRuns::leaveToDispatch),
                requireNonNull(card.launch()).provisionalRunId(),
                run,
                Supervisor.ACTOR));
        return resumed.isPresent();
    }

    /** Begins to serve the runners, and resumes watching the runs that they have. */
    void takeOver(RunnerPool runners, Runnable slotFreed) {
        runners.takeOver(slotFreed)
                .forEach(inherited -> supervisor.watch(
                        supervisor.register(inherited.claim(), inherited.worker(), OrphanedRuns::leaveToDispatch),
                        inherited.provisionalRunId(),
                        inherited.run(),
                        Supervisor.ACTOR));
    }

    /**
     * Ends the worker processes that the last server left on this host, settles their cards, and reports their sessions
     * as killed.
     */
    void recover(boolean leads) {
        long now = clock.millis();
        List<SessionFacts> ended = runtime.endOrphans().stream()
                .map(run -> SessionFacts.ofRun(run.sessionKey(), null, run.runId(), Session.Run.KILLED, now))
                .toList();
        settle(leads);
        send(new ReportSessions(ended));
    }

    private <R> R send(Command<R> command) {
        return writer.send(command, Supervisor.ACTOR).join();
    }
}
