package dev.workboard.command.gate;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.ForgeEvent;
import dev.workboard.domain.card.PullRequest;
import java.util.Optional;

/** Notes the commit that is about to be pushed to a pull request's branch, and returns whether its round still waits for review or to land. */
public record PreparePush(CardId id, String branch, PullRequest.Push push) implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        ChangeRound round = new ChangeRound(id, push.round());
        Optional<GateWrite> passed = round.pastChecks(call);
        passed.ifPresent(passage -> passage.write
                .add(new ForgeEvent.PushPrepared(requireNonNull(passage.change().repository()), branch, push))
                .commit());
        return passed.isPresent();
    }
}
