package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.RunEndings;
import dev.workboard.command.session.SessionFacts;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardFailure;
import dev.workboard.domain.card.FailureCause;
import dev.workboard.domain.card.RunEvent;
import dev.workboard.domain.rule.Leases;
import dev.workboard.domain.session.Session;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Records the end of a run, or of an attempt to start one: on its card if its claim stands, and in the session registry.
 *
 * @param failure why, unless it ended cleanly
 */
public record EndRun(
        RunClaim claim,
        @Nullable String sessionKey,
        @Nullable String runId,
        Session.Run outcome,
        @Nullable String failure)
        implements Command<Boolean> {

    public static EndRun neverStarted(RunClaim claim, String failure) {
        return new EndRun(claim, null, null, Session.Run.FAILED, failure);
    }

    /** Answers whether the run still had its card, and so changed it. */
    @Override
    public Boolean run(Call call) {
        return record(call, card -> cause(card, call.now()));
    }

    boolean record(Call call, Function<Card, FailureCause> cause) {
        endSession(call);
        return claim.card(call)
                .map(card -> RunEndings.end(
                        call, card, failure == null ? null : new CardFailure(cause.apply(card), failure)))
                .isPresent();
    }

    /** Records the end as no fault of the card. */
    boolean interrupt(Call call, RunEvent.RunInterrupted.Cause cause, String reason) {
        endSession(call);
        return claim.card(call)
                .map(card -> RunEndings.interrupt(call, card, cause, reason))
                .isPresent();
    }

    private void endSession(Call call) {
        if (sessionKey != null
                && runId != null
                && call.sessions()
                        .find(sessionKey)
                        .filter(session ->
                                runId.equals(session.runId()) && session.run().live())
                        .isPresent()) {
            SessionFacts.ofRun(sessionKey, null, runId, outcome, call.now()).store(call);
        }
    }

    /** A run that timed out within the card's own limits hit a limit of its runtime, which counts as a failed run. */
    private FailureCause cause(Card card, long now) {
        if (outcome == Session.Run.TIMEOUT && now > Leases.runtimeEndsAt(card)) {
            return FailureCause.TIMED_OUT;
        }
        if (outcome == Session.Run.TIMEOUT && Leases.claimLapsed(card, now)) {
            return FailureCause.CLAIM_LAPSED;
        }
        return runId == null ? FailureCause.LAUNCH_FAILED : FailureCause.RUN_FAILED;
    }
}
