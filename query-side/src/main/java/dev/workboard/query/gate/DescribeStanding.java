package dev.workboard.query.gate;

import dev.workboard.domain.board.Policy;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.CardWorktree;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.rule.Gate;
import dev.workboard.projection.StateTable;
import dev.workboard.query.Lookup;
import dev.workboard.query.Query;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says where a card's change stands, with its place in the merge queue.  */
public record DescribeStanding(CardId id) implements Query<DescribeStanding.Standing> {
    /** {@code withReviewer} says that the board's reviewer is at work on the change, or is due to start. */
    public record Standing(
            @Nullable String change, @Nullable Boolean withReviewer) {}

    @Override
    public Standing run(Lookup views) {
        Card card = views.card(id);
        Policy policy = Policy.of(
                StateTable.BOARDS.find(views.sql(), card.board().value()).orElse(null));
        boolean withReviewer = (card.atGate() && card.launched()) || Gate.awaitsReviewer(card, policy);
        return new Standing(describe(card, policy, views).orElse(null), withReviewer ? true : null);
    }

    private static Optional<String> describe(Card card, @Nullable Policy policy, Lookup views) {
        CardChange change = card.change();
        if (change == null || policy == null) {
            return Optional.empty();
        }
        if (card.status() == Status.DONE) {
            CardWorktree worktree = card.worktree();
            String kept = worktree != null && worktree.state() == CardWorktree.State.KEPT
                    ? " Edits that have not landed are kept in "
                            + worktree.placement().folder() + "."
                    : "";
            return Optional.ofNullable(change.landedCommit()).map(commit -> "It has landed as " + commit + "." + kept);
        }
        String standing = Gate.standing(card, policy).message();
        if (change.state() != CardChange.State.LANDING
                || (card.pullRequest() != null && card.pullRequest().isOpen())) {
            return Optional.of(standing);
        }
        String queue = "SELECT count(*) FROM changes WHERE state = 'landing' AND repository = ?";
        long place = views.sql()
                .number(queue + " AND (since, number) <= (?, ?)", change.repository(), change.since(), card.number());
        return Optional.of(
                standing + " Its place is " + place + " of " + views.sql().number(queue, change.repository()) + ".");
    }
}
