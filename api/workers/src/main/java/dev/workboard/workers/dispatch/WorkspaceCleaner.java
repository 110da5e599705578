package dev.workboard.workers.dispatch;

import dev.workboard.command.Writer;
import dev.workboard.command.dispatch.RestoreWorkspace;
import dev.workboard.concurrent.Scheduler;
import dev.workboard.domain.card.CardId;
import java.io.InterruptedIOException;
import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tidies cards' folders in the background. Each card is a task of its own, so one that fails keeps no other from being tidied. */
final class WorkspaceCleaner {
    private static final Logger LOG = LoggerFactory.getLogger(WorkspaceCleaner.class);
    private static final int AT_ONCE = 4;
    private static final LaneExecutor.Lane LEFTOVERS = new LaneExecutor.Lane("leftover folders", AT_ONCE);
    private static final Duration SHUTDOWN_GRACE = Duration.ofSeconds(5);

    private final Writer writer;
    private final Workspaces workspaces;
    private final FolderLocks locks;
    private final SupervisedRuns runs;
    private final LaneExecutor lanes;

    WorkspaceCleaner(
            Writer writer, Workspaces workspaces, FolderLocks locks, SupervisedRuns runs, Scheduler scheduler) {
        lanes = new LaneExecutor(scheduler);
        this.writer = writer;
        this.workspaces = workspaces;
        this.locks = locks;
        this.runs = runs;
    }

    void tidyAfter(SupervisedRun ended) {
        lanes.execute(new LaneExecutor.Lane("board " + ended.facts.board(), AT_ONCE), () -> tidy(ended.claim.cardId()));
    }

    /** Tidies the folders that earlier servers left. */
    void tidyLeftovers() {
        lanes.execute(
                LEFTOVERS,
                () -> workspaces.cardsWithFolders().forEach(card -> lanes.execute(LEFTOVERS, () -> tidy(card))));
    }

    /**
     * Leaves a card alone that has a run, since the end of that run tidies it. A run that begins later cannot prepare
     * its folder before the lock is given back.
     */
    private void tidy(CardId card) {
        if (runs.anyFor(card)) {
            return;
        }
        try {
            locks.lock(card);
            try {
                if (!runs.anyFor(card)) {
                    workspaces
                            .tidy(card)
                            .ifPresent(worktree -> writer.send(new RestoreWorkspace(card, worktree), Supervisor.ACTOR)
                                    .join());
                }
            } finally {
                locks.unlock(card);
            }
        } catch (InterruptedIOException | RuntimeException e) {
            LOG.warn("The folders of the card {} were not tidied: {}", card, e.toString());
        }
    }

    /** Waits a little for the folders that are being tidied, and leaves the rest to the next server. */
    void shutdown() {
        lanes.shutdown(SHUTDOWN_GRACE);
    }
}
