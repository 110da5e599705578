package dev.workboard.workers.fleet;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.dispatch.Interruption;
import dev.workboard.command.dispatch.RunClaim;
import dev.workboard.domain.card.Hosts;
import dev.workboard.domain.card.RunEvent.LaunchAccepted;
import dev.workboard.domain.session.Session;
import dev.workboard.table.RunnerRunTable;
import dev.workboard.workers.dispatch.CardRunRecorder;
import dev.workboard.workers.runtime.RunOutput;
import dev.workboard.workers.runtime.WorkerRuntime;
import dev.workboard.workers.runtime.WorkerRuntime.Ending;
import java.util.Base64;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run on a runner, as the server knows it. */
final class RemoteRun implements WorkerRuntime.Run {
    final RunnerRunTable.Run placed;

    private final Runner runner;
    private final CardRunRecorder recorder;
    private final RunOutput.Appender output;
    private final Consumer<RemoteRun> close;
    private final CompletableFuture<Ending> over = new CompletableFuture<>();
    private final AtomicBoolean alive = new AtomicBoolean();

    /** The order that starts it, until the runner is seen to have it. Only the server that made the order knows its tokens. */
    private volatile Sync.@Nullable Start start;

    private volatile @Nullable Ending aborted;
    private volatile boolean handedIn;
    private volatile boolean hasSession;
    private @Nullable String warned;
    private Hosts hosts = Hosts.NONE;

    RemoteRun(
            RunnerRunTable.Row row,
            Runner runner,
            Sync.@Nullable Start start,
            CardRunRecorder recorder,
            RunOutput.Appender output,
            Consumer<RemoteRun> close) {
        placed = row.run();
        handedIn = row.progress().handedIn();
        this.runner = runner;
        this.start = start;
        this.recorder = recorder;
        this.output = output;
        this.close = close;
    }

    static RunClaim claimOf(RunnerRunTable.Run run) {
        return new RunClaim(run.card(), run.claim());
    }

    Optional<Sync.Start> unstarted() {
        return Optional.ofNullable(start).filter(order -> !over.isDone());
    }

    boolean mustStop() {
        return aborted != null && !over.isDone();
    }

    boolean isOver() {
        return over.isDone();
    }

    boolean handedIn() {
        return handedIn;
    }

    void noteHandIn() {
        handedIn = true;
    }

    /** Takes in a report. The run ends only once its usage is in the log. */
    void update(Sync.RunState state) {
        start = null;
        if (over.isDone()) {
            return;
        }
        if (state.output() != null) {
            output.writeAt(state.offset(), Base64.getDecoder().decode(state.output()));
        }
        if (state.session() != null) {
            recorder.session(state.session());
            hasSession = true;
        }
        if (state.usage() != null) {
            recorder.used(state.usage(), state.model());
        }
        if (state.warning() != null && !state.warning().equals(warned)) {
            warned = state.warning();
            recorder.warn(warned);
        }
        if (state.review() != null) {
            recorder.reviewed(state.review());
        }
        if (state.hosts() != null && !state.hosts().equals(hosts)) {
            hosts = state.hosts();
            recorder.contacted(hosts);
        }
        alive.compareAndSet(false, state.alive());
        Ending ending = state.ending();
        if (ending != null && (state.usage() == null || recorder.isSettled(state.usage()))) {
            boolean workIsMissing = ending.failure() == null && placed.code() != null && !placed.reviews() && !handedIn;
            end(workIsMissing ? new Ending(Session.Run.FAILED, "The runner handed in no work.") : ending);
        }
    }

    /** The runner has said that it does not have this run. */
    void missing() {
        if (start == null || aborted != null) {
            lost("The runner " + placed.runner() + " no longer has the run.");
        }
    }

    void lost(String why) {
        end(new Ending(Session.Run.KILLED, why, Interruption.RUNNER_LOST));
    }

    private void end(Ending own) {
        over.complete(requireNonNullElse(aborted, own));
    }

    @Override
    public LaunchAccepted accepted() {
        return new LaunchAccepted(
                placed.sessionKey(), placed.id(), requireNonNullElse(placed.engine(), "command"), placed.model());
    }

    @Override
    public CompletableFuture<Ending> ending() {
        return over;
    }

    @Override
    public void abort(Ending why) {
        aborted = why;
        runner.wake();
    }

    @Override
    public boolean takeSignOfLife() {
        return alive.getAndSet(false);
    }

    @Override
    public boolean hasSession() {
        return hasSession;
    }

    @Override
    public boolean outlivesServer() {
        return true;
    }

    @Override
    public void recorded() {
        close.accept(this);
        runner.remove(this);
    }
}
