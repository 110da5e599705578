package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.FailureCause;
import dev.workboard.domain.session.Session;

/** Fails a card whose run no server watches any more, at whatever phase. */
public record FailAbandonedRun(RunClaim claim) implements Command<Boolean> {
    private static final String REASON = "The server went down during the run.";

    @Override
    public Boolean run(Call call) {
        return claim.card(call)
                .map(card -> new EndRun(
                                claim,
                                card.session(),
                                card.awaitsLaunch() ? null : card.run(),
                                Session.Run.KILLED,
                                REASON)
                        .record(call, failed -> FailureCause.ABANDONED))
                .orElse(false);
    }
}
