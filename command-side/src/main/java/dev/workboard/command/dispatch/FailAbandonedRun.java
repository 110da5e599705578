package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.FailureCause;
import dev.workboard.domain.card.RunEvent;
import dev.workboard.domain.session.Session;

/** Fails a card whose run no server watches any more, at whatever phase. */
public record FailAbandonedRun(RunClaim claim) implements Command<Boolean> {
    private static final String REASON = "The server went down during the run.";

    @Override
    public Boolean run(Call call) {
        return claim.card(call)
                .map(card -> {
                    EndRun end = new EndRun(
                            claim, card.session(), card.awaitsLaunch() ? null : card.run(), Session.Run.KILLED, REASON);
                    return call.policy(card.board()) != null
                            ? end.interrupt(call, RunEvent.RunInterrupted.Cause.SERVER_STOPPED, REASON)
                            : end.record(call, failed -> FailureCause.ABANDONED);
                })
                .orElse(false);
    }
}
