package dev.workboard.command.gate;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.rule.Gate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Is the last word before a branch is moved. If every change may still land, it notes their commits and returns true. If one was
 * withdrawn, or its board asks for more than it did, it returns false.
 *
 * @param checks those of the last commit, which holds all the changes
 */
public record PrepareLanding(Map<ChangeRound, String> commits, List<CheckResult> checks) implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        Map<Passage, String> passages = new LinkedHashMap<>();
        commits.forEach((round, commit) -> round.at(call, CardChange.State.LANDING)
                .filter(this::mayLand)
                .ifPresent(passage -> passages.put(passage, commit)));
        if (passages.size() < commits.size()) {
            return false;
        }
        passages.forEach((passage, commit) -> {
            if (passage.change().landings().stream()
                    .noneMatch(earlier -> earlier.commit().equals(commit))) {
                passage.write.add(new GateEvent.LandingPrepared(commit, checks)).commit();
            }
        });
        return true;
    }

    private boolean mayLand(Passage passage) {
        CardChange change = passage.change();
        if (!Gate.appliesTo(change, passage.policy()) || !Gate.isApproved(change, passage.policy())) {
            passage.advance();
            return false;
        }
        return !passage.write.card().archived() && checks.stream().allMatch(CheckResult::passed);
    }
}
