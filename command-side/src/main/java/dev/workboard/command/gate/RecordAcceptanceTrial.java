package dev.workboard.command.gate;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.command.card.CardWrite;
import dev.workboard.command.dispatch.RunClaim;
import dev.workboard.domain.card.AcceptanceEvent;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorkEvent;
import java.util.List;

/** Records how a card's acceptance tests do with no change. If they pass, they prove nothing, so a person is asked before an agent starts. */
public record RecordAcceptanceTrial(RunClaim run, String tip, boolean passed) implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        Card card = call.findCard(run.cardId());
        if (card == null || !run.standsOn(card)) {
            return false;
        }
        CardWrite write = CardWrite.of(call, card).add(new AcceptanceEvent.AcceptanceTried(tip, passed));
        if (passed) {
            write.move(Status.BLOCKED)
                    .add(new WorkEvent.QuestionAsked(
                            "The acceptance tests already pass without any change. Either the work is done, or the checks do not run them. No agent has started. Answer to start one all the same, or archive the card.",
                            List.of("Start the agent"),
                            GateWrite.WORKBOARD,
                            write.notification()));
        }
        write.commit();
        return true;
    }
}
