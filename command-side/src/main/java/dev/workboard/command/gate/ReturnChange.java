package dev.workboard.command.gate;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import java.util.Optional;

/** Returns a change that the server cannot commit or merge. */
public record ReturnChange(ChangeRound round, CardChange.State stage, CardChange.ReturnCause cause, String reason)
        implements Command<Optional<Card>> {
    public static ReturnChange forMissingCommit(ChangeRound round, CardChange.State stage) {
        return new ReturnChange(
                round,
                stage,
                CardChange.ReturnCause.LOST,
                "The change's commit is no longer to be had, because it was redacted or the branch's history was rewritten. Do the work again.");
    }

    @Override
    public Optional<Card> run(Call call) {
        return round.at(call, stage).map(passage -> passage.giveBack(cause, GateWrite.WORKBOARD, reason));
    }
}
