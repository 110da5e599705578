package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.Runs;
import dev.workboard.command.session.SessionFacts;
import dev.workboard.domain.session.Session;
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

    /** Whether the card was touched. */
    @Override
    public Boolean run(Call call) {
        if (sessionKey != null
                && runId != null
                && call.sessions()
                        .find(sessionKey)
                        .filter(session ->
                                runId.equals(session.runId()) && session.run().live())
                        .isPresent()) {
            SessionFacts.ofRun(sessionKey, null, runId, outcome, call.now()).store(call);
        }
        return claim.card(call).map(card -> Runs.end(call, card, failure)).isPresent();
    }
}
