package dev.workboard.command.gate;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;
import java.util.Optional;

/** Has a round checked again on the branch's present tip, as when its pull request is stale. It keeps its approvals. */
public record RestartChecks(ChangeRound round) implements Command<Optional<Card>> {
    @Override
    public Optional<Card> run(Call call) {
        return round.pastChecks(call).map(passage -> {
            passage.stopReviewer();
            return passage.restartChecks().write.commit();
        });
    }
}
