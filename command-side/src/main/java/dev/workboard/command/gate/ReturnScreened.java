package dev.workboard.command.gate;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.Flag;
import dev.workboard.domain.card.GateEvent;
import java.util.List;
import java.util.Optional;

/** Returns a change for what the screen has found in it, and remembers that the worker was told. */
public record ReturnScreened(ChangeRound round, List<Flag> flags) implements Command<Optional<Card>> {
    @Override
    public Optional<Card> run(Call call) {
        return round.at(call, CardChange.State.CHECKING).map(passage -> {
            passage.write.add(new GateEvent.ChangeScreened(flags));
            return passage.giveBack(
                    CardChange.ReturnCause.SCREENED,
                    GateWrite.WORKBOARD,
                    Flag.describe(flags, Flag.MOST)
                            + "\n\nDelete or restore what does not belong in the commit. To keep a file out of it, have Git ignore it and run git rm --cached on it."
                            + " Whatever you leave in needs a person's approval.");
        });
    }
}
