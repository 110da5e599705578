package dev.workboard.command.gate;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.card.Flag;
import dev.workboard.domain.card.GateEvent;
import java.util.List;
import java.util.Optional;

/**
 * Records the checks of a submitted commit, and takes the change on, holds it or returns it.
 *
 * @param stage {@code CHECKING} for the change by itself, or {@code LANDING} for checks that have failed in the merge queue
 */
public record RecordChecks(ChangeRound round, CardChange.State stage, List<CheckResult> results, Verdict verdict)
        implements Command<Optional<Card>> {
    @Override
    public Optional<Card> run(Call call) {
        return round.at(call, stage).map(passage -> {
            if (stage == CardChange.State.CHECKING || verdict instanceof Verdict.Held) {
                passage.restartChecks();
            }
            results.forEach(result -> passage.write.add(new GateEvent.CheckRan(result)));
            if (verdict instanceof Verdict.Passed passed) {
                List<Flag> flags = Flag.bounded(passed.flags());
                // An approval does not cover what the checks have flagged since it was given.
                boolean unseen = !passage.change().findings().approved().containsAll(flags);
                passage.write.add(new GateEvent.ChecksPassed(flags, passed.tests(), unseen, passed.base()));
                return passage.advance();
            }
            if (verdict instanceof Verdict.Failed failed) {
                return passage.giveBackForChecks(
                        failed.own(),
                        stage == CardChange.State.LANDING
                                ? " once the change was put on the branch's present tip"
                                : "");
            }
            if (verdict instanceof Verdict.Held held) {
                return passage.hold(held.reason(), held.cause());
            }
            return passage.giveBack(
                    CardChange.ReturnCause.UNPROVEN, GateWrite.WORKBOARD, ((Verdict.Unproven) verdict).reason());
        });
    }
}
