package dev.workboard.command.gate;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.board.Policy;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.repository.RepositoryEvent;
import dev.workboard.domain.repository.RepositoryState;
import java.util.List;
import java.util.Map;

/**
 * Makes the open cards done whose commits are on the branch although the log does not know it. Their checks and approvals were lost with the
 * rest of the log, so this is recorded as an override, and no receipt vouches for those commits.
 */
public record ReconcileBranch(String repository, String tip, Map<CardId, String> commits) implements Command<Boolean> {
    @Override
    public Boolean run(Call call) {
        List<Card> forgotten = call.cards(List.copyOf(commits.keySet())).stream()
                .filter(card -> isForgotten(call, card))
                .toList();
        for (Card card : forgotten) {
            String reason = "It is on the branch as " + commits.get(card.id())
                    + ", which this log has no record of. The log may have been restored from a backup.";
            if (card.change() != null && card.change().beingPushed()) {
                new GateWrite(call, card).hold(reason, null);
            }
            new OverrideGate(card.id(), reason, false).run(call);
        }
        if (!forgotten.isEmpty()) {
            call.write(RepositoryState.STREAM, repository, List.of(new RepositoryEvent.BranchReconciled(tip)));
        }
        return !forgotten.isEmpty();
    }

    /** A commit that the log has prepared is read back by the merge queue, with its receipt, and so is that of an open pull request. */
    private boolean isForgotten(Call call, Card card) {
        Policy policy = call.policy(card.board());
        CardChange change = card.change();
        return policy != null
                && repository.equals(policy.repository())
                && card.status() != Status.DONE
                && card.parts().open() == 0
                && (card.pullRequest() == null || !card.pullRequest().isOpen())
                && (change == null
                        || change.landings().stream()
                                .noneMatch(landing -> landing.commit().equals(commits.get(card.id()))));
    }
}
