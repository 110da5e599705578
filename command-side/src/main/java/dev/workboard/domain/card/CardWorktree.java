package dev.workboard.domain.card;

import dev.workboard.domain.Values;
import java.util.List;

/**
 * What the log knows of a card's worktree.
 *
 * @param since when it was last prepared or filled by a runner
 * @param round how often the card's change had been submitted by then
 * @param parents how many parents the card had then
 * @param flags what a runner reported of the work
 * @param runners all that it was ever lent to
 */
public record CardWorktree(
        State state,
        WorktreeEvent.Placement placement,
        long since,
        int round,
        int parents,
        List<Flag> flags,
        List<RunnerId> runners) {
    public enum State {
        /** A run has had the folder since its content was last committed. */
        IN_USE,
        COMMITTED,
        LOST,
        /** It outlives the card's landing, since it holds edits that have not landed. */
        KEPT
    }

    public boolean wasLentTo(RunnerId runner) {
        return runners.stream().anyMatch(runner::mayBe);
    }

    static void apply(CardDraft card, WorktreeEvent event) {
        CardWorktree old = card.worktree;
        List<RunnerId> runners = old == null ? List.of() : old.runners;
        if (event instanceof WorktreeEvent.WorktreePrepared prepared) {
            card.worktree = new CardWorktree(
                    State.IN_USE,
                    prepared.placement(),
                    card.at,
                    prepared.round(),
                    prepared.parents(),
                    List.of(),
                    runners);
        } else if (event instanceof WorktreeEvent.WorktreeLent lent) {
            if (old != null && !runners.contains(lent.runner())) {
                card.worktree = new CardWorktree(
                        old.state,
                        old.placement,
                        old.since,
                        old.round,
                        old.parents,
                        old.flags,
                        Values.plus(runners, lent.runner()));
            }
        } else if (event instanceof WorktreeEvent.WorkReceived received) {
            card.worktree = new CardWorktree(
                    State.IN_USE,
                    received.placement(),
                    card.at,
                    old == null ? 0 : old.round,
                    old == null ? 0 : old.parents,
                    received.flags(),
                    runners);
        } else {
            enter(card, event instanceof WorktreeEvent.WorktreeKept ? State.KEPT : State.LOST);
        }
    }

    static void enter(CardDraft card, State state) {
        CardWorktree old = card.worktree;
        if (old != null && old.state != State.LOST) {
            card.worktree =
                    new CardWorktree(state, old.placement, old.since, old.round, old.parents, old.flags, old.runners);
        }
    }
}
