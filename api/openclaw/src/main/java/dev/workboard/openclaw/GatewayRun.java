package dev.workboard.openclaw;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.domain.Text;
import dev.workboard.domain.card.RunEvent.LaunchAccepted;
import dev.workboard.domain.session.Session;
import dev.workboard.workers.runtime.WorkerRuntime;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A worker on the Gateway. It goes on while either side is down, and its session's row says how it ended. */
final class GatewayRun implements WorkerRuntime.Run {
    /**
     * How long a run may be missing before it counts as failed. A Gateway that has just restarted may still resume it.
     */
    private static final Duration MISSING_GRACE = Duration.ofSeconds(10);

    private static final Duration POLL_INTERVAL = Duration.ofSeconds(30);

    private final GatewayRuntime runtime;
    private final LaunchAccepted accepted;
    private final CompletableFuture<WorkerRuntime.Ending> ending = new CompletableFuture<>();
    private volatile WorkerRuntime.@Nullable Ending aborted;
    private long nextPollAt;
    private @Nullable Long missingSince;

    GatewayRun(GatewayRuntime runtime, LaunchAccepted accepted) {
        this.runtime = runtime;
        this.accepted = accepted;
    }

    /**
     * Ends this run if the row says that it has ended. The row may be about an earlier run of the session, so any other
     * row that shows no live run only brings the next poll forward.
     */
    void onSessionRow(GatewaySession row) {
        if (row.run().ended() && accepted.runId().equals(row.lastRunId())) {
            String failure = "The run on the Gateway ended as " + Text.word(row.run())
                    + (row.lastRunError() == null ? "." : ": " + row.lastRunError());
            end(row.run(), row.run() == Session.Run.COMPLETED ? null : failure);
        } else if (!row.run().live()) {
            nextPollAt = 0;
        }
    }

    /**
     * Asks the Gateway for the session's row, if a poll is due or {@code atOnce} is set. A run that stays missing
     * fails.
     */
    void poll(GatewayConnection gateway, long now, boolean atOnce) {
        if (ending.isDone() || (now < nextPollAt && !atOnce)) {
            return;
        }
        Optional<GatewaySession> row = SessionFeed.find(gateway, accepted.sessionKey());
        row.ifPresent(this::onSessionRow);
        if (row.filter(found -> found.run().live()).isPresent()) {
            missingSince = null;
            nextPollAt = now + POLL_INTERVAL.toMillis();
            return;
        }
        nextPollAt = 0;
        missingSince = requireNonNullElse(missingSince, now);
        if (now - missingSince > MISSING_GRACE.toMillis()) {
            end(
                    Session.Run.FAILED,
                    "The Gateway no longer has the run. It may have been restarted, or the session deleted.");
        }
    }

    private void end(Session.Run outcome, @Nullable String failure) {
        ending.complete(requireNonNullElse(aborted, new WorkerRuntime.Ending(outcome, failure)));
    }

    @Override
    public LaunchAccepted accepted() {
        return accepted;
    }

    @Override
    public CompletableFuture<WorkerRuntime.Ending> ending() {
        return ending;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // the callback handles both outcomes
    public void abort(WorkerRuntime.Ending why) {
        if (!ending.isDone()) {
            aborted = why;
            runtime.abort(accepted).whenComplete((sent, failure) -> ending.complete(why));
        }
    }

    @Override
    public boolean outlivesServer() {
        return true;
    }

    @Override
    public void recorded() {
        runtime.release(this);
    }
}
