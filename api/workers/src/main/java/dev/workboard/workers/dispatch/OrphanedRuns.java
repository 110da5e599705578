package dev.workboard.workers.dispatch;

import dev.workboard.command.Command;
import dev.workboard.command.Writer;
import dev.workboard.command.dispatch.FailAbandonedRun;
import dev.workboard.command.dispatch.ListLaunched;
import dev.workboard.command.dispatch.RunClaim;
import dev.workboard.command.session.ReportSessions;
import dev.workboard.command.session.SessionFacts;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.session.Session;
import dev.workboard.node.cluster.Cluster;
import dev.workboard.workers.runtime.WorkerRuntime;
import java.time.InstantSource;
import java.util.List;

/** Finds the cards that are claimed for a run which nobody watches, and takes the run up or fails it. It runs on the launching thread, so no launch is half done. */
final class OrphanedRuns {
    private final InstantSource clock;
    private final Writer writer;
    private final Cluster cluster;
    private final WorkerRuntime runtime;
    private final Launcher launcher;
    private final Supervisor supervisor;

    OrphanedRuns(
            InstantSource clock,
            Writer writer,
            Cluster cluster,
            WorkerRuntime runtime,
            Launcher launcher,
            Supervisor supervisor) {
        this.clock = clock;
        this.writer = writer;
        this.cluster = cluster;
        this.runtime = runtime;
        this.launcher = launcher;
        this.supervisor = supervisor;
    }

    /**
     * Resumes or fails each run that this node does not watch. The leader resumes all runs on the Gateway. Any other
     * run belongs to the node that started it, and the leader fails it once that node is dead.
     */
    void settle(boolean leads) {
        for (ListLaunched.Launched launched : send(new ListLaunched())) {
            Card card = launched.card();
            if (supervisor.watches(RunClaim.of(card))
                    || (leads ? !card.awaitsLaunch() && launcher.resume(card) : runtime.runsElsewhere(card.owner()))) {
                continue;
            }
            // A run of this node is unwatched if its claim was committed but the commit's outcome never arrived.
            if (launched.node() == cluster.node() || (leads && cluster.isDead(launched.node()))) {
                send(new FailAbandonedRun(RunClaim.of(card)));
            }
        }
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
