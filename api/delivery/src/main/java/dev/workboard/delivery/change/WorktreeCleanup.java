package dev.workboard.delivery.change;

import static java.util.Objects.requireNonNull;

import dev.workboard.delivery.git.Folders;
import dev.workboard.delivery.git.Merge;
import dev.workboard.delivery.repository.Project;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.delivery.worktree.Snapshot;
import dev.workboard.delivery.worktree.Worktree;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.CardWorktree;
import dev.workboard.domain.card.Flag;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.card.WorktreeEvent;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Removes the worktrees that are no longer needed, and only if all that a worker or a person put there has landed. */
public record WorktreeCleanup(Repositories repositories, CardWorktrees worktrees) {
    private static final Logger LOG = LoggerFactory.getLogger(WorktreeCleanup.class);
    private static final int PATHS_NAMED = 20;

    /** Looks at every card's worktree on this node, and returns false if one must be looked at again. A fault of one stops no other. */
    public boolean run(Predicate<CardId> hasWorker) throws IOException {
        Set<CardId> cards = new LinkedHashSet<>(new FormerNotes(repositories).cards());
        for (Path folder : Folders.list(repositories.workFolder())) {
            if (folder.getFileName().toString().startsWith(CardWorktrees.PREFIX)) {
                WorktreeMarker.on(folder).ifPresent(stamp -> cards.add(stamp.card()));
            }
        }
        boolean complete = true;
        for (CardId id : cards) {
            try {
                Card seen = worktrees.peek(id);
                if (seen == null || seen.worktree() == null || isFinished(seen)) {
                    complete &= !hasWorker.test(id) && worktrees.locked(id, () -> tidy(id));
                }
            } catch (InterruptedIOException e) {
                throw e;
            } catch (IOException | RuntimeException e) {
                LOG.warn(
                        "The worktree of the card {} was not removed: {}",
                        id,
                        e instanceof IOException fault ? Repositories.describe(fault) : e.toString());
            }
        }
        return complete;
    }

    private static boolean isFinished(Card card) {
        return CardWorktrees.hasLanded(card)
                ? card.worktree() == null || card.worktree().state() != CardWorktree.State.KEPT
                : (card.status() == Status.DONE && card.parts().total() > 0)
                        || (card.archived()
                                && card.change() != null
                                && card.change().wasReturnedFor(CardChange.ReturnCause.NOT_NEEDED));
    }

    private boolean tidy(CardId id) throws IOException {
        Card card = worktrees.read(id);
        Optional<WorktreeMarker> stamp = WorktreeMarker.on(worktrees.folderOf(id));
        if (stamp.isEmpty() || !stamp.get().card().equals(id) || (card != null && !isFinished(card))) {
            return true;
        }
        Project project = repositories.open(stamp.get().repository());
        if (card == null || !CardWorktrees.hasLanded(card)) {
            String tip = project.copy().kept("tip").orElse(stamp.get().base());
            worktrees
                    .disposal()
                    .clear(
                            id,
                            (worktree, work) -> Merge.apply(worktree.store(), work.commit(), work.base(), tip)
                                    .tree()
                                    .equals(project.copy().treeOf(tip)));
        } else if (!worktrees.isCurrent(project, card)) {
            worktrees.disposal().clearOutdated(id);
        } else if (keepIfEdited(project, card)) {
            return true;
        } else {
            worktrees
                    .disposal()
                    .recycle(
                            project,
                            id,
                            requireNonNull(requireNonNull(card.change()).landedCommit()));
        }
        project.copy().forget(CardWorktrees.refOf(id) + "/base");
        project.copy().forget(CardWorktrees.refOf(id) + "/work");
        return true;
    }

    private boolean keepIfEdited(Project project, Card card) throws IOException {
        Worktree worktree = worktrees.of(project, card.id());
        GateEvent.ChangeCommitted landed =
                requireNonNull(requireNonNull(card.change()).committed());
        List<String> edits = new ArrayList<>(worktree.hasStash() ? List.of("a stash") : List.of());
        try {
            CapturedCommit work = worktrees.capture(project, card, landed.base());
            worktree.store()
                    .changes(landed.commit(), work.commit())
                    .forEach(change -> edits.add(change.path().toString()));
            work.flags().stream()
                    .filter(flag -> flag.kind() == Flag.Kind.SUBMODULE_EDIT)
                    .forEach(flag -> edits.add(flag.subject()));
        } catch (Snapshot.Unusable e) {
            edits.add("files that Git cannot read");
        }
        if (!edits.isEmpty()) {
            project.copy().keep(CardWorktrees.refOf(card.id()) + "/work", landed.commit());
            worktree.forgetAllBut(landed.commit());
            worktrees.record(
                    card.id(),
                    null,
                    new WorktreeEvent.WorktreeKept(
                            worktree.folder().toString(),
                            edits.stream()
                                    .limit(PATHS_NAMED)
                                    .map(path -> Text.cut(path, 200))
                                    .toList()));
        }
        return !edits.isEmpty();
    }

    /** Removes the copy that a card's reviewer had. */
    public void removeReviewCopy(CardId card) {
        try {
            Worktree.remove(worktrees.reviewFolderOf(card));
        } catch (IOException e) {
            LOG.warn("A reviewer's folder was not removed: {}", Repositories.describe(e));
        }
    }
}
