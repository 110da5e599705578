package dev.workboard.command.gate;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import java.util.Optional;

/** Finishes a card whose approved change adds nothing to its branch, since a forge takes no empty pull request. */
public record LandNothing(ChangeRound round) implements Command<Optional<Card>> {
    @Override
    public Optional<Card> run(Call call) {
        return round.at(call, CardChange.State.LANDING).map(passage -> passage.land(null));
    }
}
