package dev.workboard.delivery.change;

import dev.workboard.delivery.git.Folders;
import dev.workboard.delivery.repository.Project;
import dev.workboard.delivery.repository.Repositories;
import dev.workboard.delivery.worktree.Worktree;
import dev.workboard.domain.card.CardId;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Clears away the folders of cards, and never destroys work: a folder is set aside unless all that it holds is stored. */
record WorktreeDisposal(Repositories repositories, CardWorktrees worktrees) {
    private static final Logger LOG = LoggerFactory.getLogger(WorktreeDisposal.class);

    /** Keeps the folder of a card that has landed for another card. It must hold nothing that has not landed. */
    void recycle(Project project, CardId card, String landed) throws IOException {
        Worktree worktree = worktrees.of(project, card);
        // The files of a submodule are not in the index, so nothing would tell what a worker has done to them.
        if (!project.copy().has(landed) || Files.exists(worktree.folder().resolve(".gitmodules"))) {
            worktree.discard();
        } else {
            worktrees
                    .spares()
                    .add(
                            project.name(),
                            worktree,
                            spare -> spare.reset(project.layoutOf(spare, landed, landed, "spare")));
        }
    }

    /** Clears away a folder that the log no longer names. It is set aside unless it holds only what was handed in from it, or nothing of its own. */
    void clearOutdated(CardId card) throws IOException {
        clear(card, (worktree, work) -> {
            Optional<String> handedIn = worktree.store().kept(HandIn.HANDED_IN);
            return handedIn.isPresent()
                    && worktree.store().changes(handedIn.get(), work.commit()).isEmpty();
        });
    }

    interface Dispensable {
        boolean test(Worktree worktree, CapturedCommit work) throws IOException;
    }

    /** Removes a card's folder if it holds no work, or only work that passes a test. Otherwise it is set aside. */
    void clear(CardId card, Dispensable dispensable) throws IOException {
        Path folder = worktrees.folderOf(card);
        if (Folders.list(folder).isEmpty() || holdsOnly(folder, dispensable)) {
            Worktree.remove(folder);
        } else {
            LOG.warn(
                    "The worktree of the card {} holds work that has not landed. It is now {}.",
                    card,
                    Worktree.setAside(folder));
        }
    }

    private boolean holdsOnly(Path folder, Dispensable dispensable) throws IOException {
        Optional<WorktreeMarker> stamp = WorktreeMarker.on(folder);
        try {
            if (stamp.isEmpty()) {
                return false;
            }
            Project project = repositories.open(stamp.get().repository());
            Worktree worktree = new Worktree(project.copy(), folder);
            CapturedCommit work =
                    CapturedCommit.capture(worktree, stamp.get().base(), List.of(), worktrees.knownExclusions(project));
            return work.flags().isEmpty()
                    && !worktree.hasStash()
                    && (work.changesNothing(worktree.store()) || dispensable.test(worktree, work));
        } catch (InterruptedIOException e) {
            throw e;
        } catch (IOException unknown) {
            return false;
        }
    }
}
