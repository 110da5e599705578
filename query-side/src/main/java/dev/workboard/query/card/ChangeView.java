package dev.workboard.query.card;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.CardWorktree;
import dev.workboard.domain.card.CheckResult;
import dev.workboard.domain.card.Flag;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.Guidance;
import dev.workboard.domain.card.GuidanceEvent;
import dev.workboard.domain.card.HoldCause;
import dev.workboard.domain.card.TestCounts;
import dev.workboard.domain.rule.Gate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A card's change as the protocol shows it.
 *
 * @param needsPerson says why it does, whatever the board's review is
 * @param waitsFor what it is held for, if that is not an obstacle of its own. A turn is no obstacle, since it needs no person.
 * @param leftOut what the worktree holds and the commit does not, because the setup or the checks write it
 * @param worktree the folder on the server that has the work, until it has landed
 * @param keptWorktree a folder with edits that have not landed
 */
public record ChangeView(
        CardChange.State state,
        int round,
        long since,
        String author,
        @Nullable String repository,
        @Nullable String commit,
        @Nullable String base,
        @Nullable String landedCommit,
        @Nullable String revertedBy,
        @Nullable CardId reverts,
        List<CheckResult> checks,
        List<CardChange.Approval> approvals,
        @Nullable String message,
        @Nullable String needsPerson,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @Nullable
        List<Flag> flags,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @Nullable
        List<String> leftOut,

        @Nullable String worktree,
        @Nullable String keptWorktree,
        @Nullable String obstacle,
        HoldCause.@Nullable Kind waitsFor,
        @Nullable TestCounts tests,
        @Nullable PullRequestView pullRequest,
        CardChange.@Nullable Overruling override,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<CardChange.Return> returns) {
    static @Nullable ChangeView of(Card card) {
        CardChange change = card.change();
        CardWorktree worktree = card.worktree();
        if (change == null) {
            return null;
        }
        GateEvent.ChangeCommitted committed = change.committed();
        return new ChangeView(
                change.state(),
                change.round(),
                change.since(),
                change.submission().author(),
                change.repository(),
                change.commit(),
                committed == null ? null : committed.base(),
                change.landedCommit(),
                change.revertedBy(),
                Optional.ofNullable(Guidance.of(card).reverts())
                        .map(GuidanceEvent.RevertRequested::of)
                        .orElse(null),
                change.checks(),
                change.approvals(),
                committed == null ? null : committed.message(),
                Gate.whyAPerson(change).orElse(null),
                change.flags(),
                committed == null ? null : committed.leftOut(),
                worktree != null
                                && worktree.state() != CardWorktree.State.LOST
                                && change.state() != CardChange.State.LANDED
                        ? worktree.placement().folder()
                        : null,
                worktree != null && worktree.state() == CardWorktree.State.KEPT
                        ? worktree.placement().folder()
                        : null,
                change.isHeldFor(HoldCause.Kind.TURN) ? null : change.obstacle(),
                change.holdCause() == null ? null : change.holdCause().kind(),
                change.findings().tests(),
                PullRequestView.of(card),
                change.override(),
                change.returns());
    }
}
