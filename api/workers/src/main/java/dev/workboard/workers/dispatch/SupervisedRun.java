package dev.workboard.workers.dispatch;

import dev.workboard.command.dispatch.Interruption;
import dev.workboard.command.dispatch.RunClaim;
import dev.workboard.command.dispatch.SettleRun;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardFailure;
import dev.workboard.domain.card.Claim;
import dev.workboard.domain.card.Guidance;
import dev.workboard.domain.rule.Leases;
import dev.workboard.domain.session.Session;
import dev.workboard.workers.runtime.WorkerRuntime;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One run that the {@link Supervisor} watches, from the moment that its card is claimed. */
final class SupervisedRun {
    private static final WorkerRuntime.Ending TAKEN_AWAY =
            new WorkerRuntime.Ending(Session.Run.ABORTED, "The card was taken from the worker.");

    static final WorkerRuntime.Ending STEERED = new WorkerRuntime.Ending(
            Session.Run.ABORTED,
            "The run was interrupted for a person's message, and goes on with it.",
            Interruption.STEERED);
    private static final Duration RENEWAL = Duration.ofMinutes(1);

    final RunClaim claim;
    final SettleRun.Worker facts;

    /** Starts the card again as this run was started. It runs on the dispatch thread. */
    final Runnable relaunch;

    final PendingLaunch launch = new PendingLaunch();

    /** Completes when the worker is gone and its end is recorded. */
    final CompletableFuture<Void> finished = new CompletableFuture<>();

    /** The log's position when supervision began. The card's events up to there are not about this run. */
    private final long since;

    private final CompletableFuture<WorkerRuntime.Ending> aborted = new CompletableFuture<>();
    private long deadline = Long.MAX_VALUE;
    private volatile WorkerRuntime.@Nullable Run worker;

    SupervisedRun(RunClaim claim, SettleRun.Worker facts, long since, Runnable relaunch) {
        this.relaunch = relaunch;
        this.claim = claim;
        this.facts = facts;
        this.since = since;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // it cannot fail
    void attach(WorkerRuntime.Run run) {
        worker = run;
        aborted.thenAccept(run::abort);
        launch.over.complete(null);
    }

    Optional<WorkerRuntime.Run> worker() {
        return Optional.ofNullable(worker);
    }

    boolean outlivesServer() {
        return worker().filter(WorkerRuntime.Run::outlivesServer).isPresent();
    }

    void abort(WorkerRuntime.Ending why) {
        aborted.complete(why);
        launch.cancel(why);
    }

    /** Aborts the worker, unless the event at this position is from before its claim. */
    void lostCardAt(long position) {
        if (position > since) {
            abort(TAKEN_AWAY);
        }
    }

    /**
     * Aborts the worker if it is past the card's time limit, or its claim has lapsed. Once the claim has ended, no
     * worker starts, and one that has started has {@link Claim#GRACE} to exit.
     */
    void check(@Nullable Card card, long now) {
        if (card != null && claim.standsOn(card)) {
            deadline = Leases.runtimeEndsAt(card);
            CardFailure overdue = Leases.whyOverdue(card, now);
            if (overdue != null) {
                abort(new WorkerRuntime.Ending(Session.Run.TIMEOUT, overdue.reason()));
            } else if (Leases.claimLapsed(card, now)) {
                abort(new WorkerRuntime.Ending(Session.Run.TIMEOUT, "The worker's claim lapsed without a heartbeat."));
            } else if (Guidance.of(card).unread() > 0
                    && worker().filter(WorkerRuntime.Run::hasSession).isPresent()) {
                // No engine takes a message in the middle of a turn, so the session is interrupted and resumed.
                abort(STEERED);
            }
        } else {
            launch.cancel(TAKEN_AWAY);
            deadline = Math.min(deadline, now + Claim.GRACE.toMillis());
            if (now > deadline) {
                abort(new WorkerRuntime.Ending(
                        Session.Run.TIMEOUT, "The worker did not exit after its claim had ended."));
            }
        }
    }

    /**
     * Whether the server should renew the claim now: because there is no worker yet that could, or because the worker
     * has shown life since the last renewal.
     */
    boolean earnsRenewal(@Nullable Card card, long now) {
        Claim held = card != null && claim.standsOn(card) ? card.claim() : null;
        return held != null
                && now - held.lastHeartbeatAt() >= Math.min(RENEWAL.toMillis(), held.ttlMs() / 3)
                && worker().map(WorkerRuntime.Run::takeSignOfLife).orElse(true);
    }
}
