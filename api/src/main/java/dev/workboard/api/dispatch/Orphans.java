package dev.workboard.api.dispatch;

import dev.workboard.api.Workboard;
import dev.workboard.api.cluster.Cluster;
import dev.workboard.api.runtime.WorkerRuntime;
import dev.workboard.command.Command;
import dev.workboard.command.dispatch.FailAbandonedRun;
import dev.workboard.command.dispatch.ListLaunched;
import dev.workboard.command.dispatch.RunClaim;
import dev.workboard.command.session.ReportSessions;
import dev.workboard.command.session.SessionFacts;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.session.Session;
import java.util.List;

/** Finds the cards that are claimed for a run which nobody watches, and takes the run up or fails it. To be called between launches. */
final class Orphans {
    private final Workboard workboard;
    private final WorkerRuntime runtime;
    private final Launcher launcher;
    private final Supervisor supervisor;

    Orphans(Workboard workboard, WorkerRuntime runtime, Launcher launcher, Supervisor supervisor) {
        this.workboard = workboard;
        this.runtime = runtime;
        this.launcher = launcher;
        this.supervisor = supervisor;
    }

    /** The leader watches all runs on the Gateway. Any other run is its own node's, and fails when that is dead. */
    void settle(boolean leads) {
        Cluster cluster = workboard.cluster();
        for (ListLaunched.Launched launched : send(new ListLaunched())) {
            Card card = launched.card();
            if (supervisor.watches(RunClaim.of(card))
                    || (leads ? launcher.resume(card) : runtime.runsElsewhere(card.owner()))) {
                continue;
            }
            // One of this node's own was claimed in a commit whose outcome never arrived.
            if (launched.node() == cluster.node() || (leads && cluster.isDead(launched.node()))) {
                send(new FailAbandonedRun(RunClaim.of(card)));
            }
        }
    }

    /** At a server's start: ends the workers that its predecessor left on this host, and settles what this node may. */
    void recover(boolean leads) {
        long now = workboard.clock().millis();
        List<SessionFacts> ended = runtime.endOrphans().stream()
                .map(run -> SessionFacts.ofRun(run.sessionKey(), null, run.runId(), Session.Run.KILLED, now))
                .toList();
        settle(leads);
        send(new ReportSessions(ended));
    }

    private <R> R send(Command<R> command) {
        return workboard.writer().send(command, Supervisor.ACTOR).join();
    }
}
