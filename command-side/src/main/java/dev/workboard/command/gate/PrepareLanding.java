package dev.workboard.command.gate;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.card.CommitContents;
import dev.workboard.domain.card.Flag;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.rule.Gate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Is the last word before a branch is moved. If every change may still land, it notes their commits and returns true. If one was
 * withdrawn, or its board asks for more than it did, it returns false.
 *
 * @param checks those of the last commit, which holds all the changes
 */
public record PrepareLanding(Map<ChangeRound, Commit> commits, List<CheckResult> checks) implements Command<Boolean> {
    /** {@code sha256} is the hash of the commit object. */
    public record Commit(String id, String sha256, String tree) {}

    @Override
    public Boolean run(Call call) {
        Map<GateWrite, Commit> passages = new LinkedHashMap<>();
        commits.forEach((round, commit) -> round.at(call, CardChange.State.LANDING)
                .filter(this::mayLand)
                .ifPresent(passage -> passages.put(passage, commit)));
        if (passages.size() < commits.size()) {
            return false;
        }
        passages.forEach((passage, commit) -> {
            if (passage.change().landings().stream()
                    .noneMatch(earlier -> earlier.commit().equals(commit.id))) {
                CommitContents contents =
                        new CommitContents(commit.sha256, commit.tree, guardedFiles(passage.change()));
                passage.write
                        .add(new GateEvent.LandingPrepared(commit.id, checks, contents))
                        .commit();
            }
        });
        return true;
    }

    static List<String> guardedFiles(CardChange change) {
        return Stream.concat(
                        requireNonNull(change.snapshot()).committed().protectedPaths().stream(),
                        change.flags().stream()
                                .filter(flag -> flag.kind() == Flag.Kind.GUARDED)
                                .map(Flag::subject))
                .distinct()
                .sorted()
                .toList();
    }

    private boolean mayLand(GateWrite passage) {
        CardChange change = passage.change();
        if (!Gate.appliesTo(change, passage.policy()) || !Gate.isApproved(change, passage.policy())) {
            passage.advance();
            return false;
        }
        return !passage.write.card().archived() && checks.stream().allMatch(CheckResult::passed);
    }
}
