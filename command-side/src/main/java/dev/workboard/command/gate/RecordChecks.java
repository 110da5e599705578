package dev.workboard.command.gate;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.card.GateEvent;
import java.util.List;
import java.util.Optional;

/**
 * Records the checks of a submitted commit, and takes the change on or returns it.
 *
 * @param stage {@code CHECKING} for the commit itself, or {@code LANDING} for checks that have failed in the merge queue
 */
public record RecordChecks(ChangeRound round, CardChange.State stage, List<CheckResult> results)
        implements Command<Optional<Card>> {
    @Override
    public Optional<Card> run(Call call) {
        return round.at(call, stage).map(passage -> {
            results.forEach(result -> passage.write.add(new GateEvent.CheckRan(result)));
            return results.stream().allMatch(CheckResult::passed)
                    ? passage.advance()
                    : passage.giveBackForChecks(
                            results,
                            stage == CardChange.State.LANDING
                                    ? " once the change was put on the branch's present tip"
                                    : "");
        });
    }
}
