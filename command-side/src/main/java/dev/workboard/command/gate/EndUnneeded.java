package dev.workboard.command.gate;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.PlanEvent;
import dev.workboard.domain.card.Status;
import java.util.Optional;

/** Archives a scheduled card whose worker has found nothing to change, so that its schedule goes on. */
public record EndUnneeded(ChangeRound round) implements Command<Optional<Card>> {
    @Override
    public Optional<Card> run(Call call) {
        return round.at(call, CardChange.State.CHECKING)
                .map(passage -> passage.write
                        .add(new GateEvent.ChangeReturned(
                                CardChange.ReturnCause.NOT_NEEDED,
                                GateWrite.WORKBOARD,
                                "Nothing needed changing.",
                                false,
                                null))
                        .move(Status.BACKLOG)
                        .add(new PlanEvent.CardArchived(null))
                        .commit());
    }
}
