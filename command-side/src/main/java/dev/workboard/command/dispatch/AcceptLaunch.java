package dev.workboard.command.dispatch;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.CardWrite;
import dev.workboard.command.session.SessionFacts;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Launch;
import dev.workboard.domain.card.RunEvent.LaunchAccepted;
import dev.workboard.domain.card.WorkerLog;
import dev.workboard.domain.session.Session;
import java.util.List;
import java.util.Optional;

/** Records that the runtime has started the worker, and registers its session. The answer is empty if the card is gone. */
public record AcceptLaunch(CardId id, String provisionalRunId, LaunchAccepted run) implements Command<Optional<Card>> {
    @Override
    public Optional<Card> run(Call call) {
        Card card = call.findCard(id);
        Session session = SessionFacts.ofRun(
                        run.sessionKey(),
                        card == null ? null : card.title(),
                        run.runId(),
                        Session.Run.ACTIVE,
                        call.now())
                .store(call);
        if (session.pullRequests() == null) { // a new worker has none, until its runtime says otherwise
            SessionFacts.ofPullRequests(run.sessionKey(), List.of(), false).store(call);
        }
        if (card == null
                || card.launch() == null
                || card.launch().phase() != Launch.Phase.PREPARED
                || !card.launch().provisionalRunId().equals(provisionalRunId)) {
            return Optional.ofNullable(card);
        }
        return Optional.of(CardWrite.of(call, card)
                .add(run)
                .log(WorkerLog.Level.INFO, "Started a worker.", run.sessionKey(), run.runId())
                .commit());
    }
}
