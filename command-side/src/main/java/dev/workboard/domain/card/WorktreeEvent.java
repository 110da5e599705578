package dev.workboard.domain.card;

import dev.workboard.domain.FreeText;
import dev.workboard.domain.Retained;
import java.util.List;

/** What happens to the folder in which a card's change is made. */
public sealed interface WorktreeEvent extends CardEvent {
    /**
     * Where a worktree is, and what it held at a moment.
     *
     * @param id is drawn anew whenever the server rewrites the folder. The folder carries it too, which tells it from an outdated one.
     * @param node the node whose disk has the folder
     * @param base the commit of the branch on which the work stands
     * @param commit what the folder held, as a commit on {@code base}, or {@code base} itself
     * @param conflicts the paths that were in conflict
     */
    record Placement(
            @Retained String repository,
            @Retained String id,
            int node,
            @Retained String folder,
            @Retained String base,
            @Retained String commit,
            @FreeText List<String> conflicts) {}

    /**
     * The folder is made ready for the run that holds the card's claim. It is written before the folder is touched.
     *
     * @param round how often the card's change has been submitted so far
     * @param parents how many parents the card has
     */
    record WorktreePrepared(Placement placement, int round, int parents) implements WorktreeEvent {}

    /** A runner is given a run that works on the folder's files. It never checks the card, even if none of its work arrives. */
    record WorktreeLent(RunnerId runner) implements WorktreeEvent {}

    /** A runner's work is now in the folder. {@code flags} are what the runner saw and the files alone do not show. */
    record WorkReceived(Placement placement, @Retained String runner, List<Flag> flags) implements WorktreeEvent {}

    /** The folder is gone, and with it any work that had not been committed. */
    record WorktreeLost() implements WorktreeEvent {}

    /** The card has landed, and its folder stays, because it holds edits to these paths that have not. */
    record WorktreeKept(@Retained String folder, @FreeText List<String> paths) implements WorktreeEvent {}
}
