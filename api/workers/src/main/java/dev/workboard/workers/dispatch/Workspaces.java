package dev.workboard.workers.dispatch;

import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.workspace.Workspace;
import dev.workboard.workers.runtime.WorkerRuntime;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes the folder in which a worker runs, and removes it afterwards if nothing would be lost. */
public interface Workspaces {
    /**
     * Where a worker is to run.
     *
     * @param stored the workspace to record on the card, or null if the card names none
     * @param scratch whether the folder was made only because the card and its agent name no other
     * @param source the repository of which it is a checkout, if it is one
     * @param briefing what the worker should be told about the folder
     */
    record Prepared(
            Path folder,
            @Nullable Workspace stored,
            boolean scratch,
            WorkerRuntime.@Nullable Source source,
            String briefing) {
        public Prepared(Path folder, @Nullable Workspace stored, boolean scratch) {
            this(folder, stored, scratch, null, "");
        }

        public Prepared(Path folder, @Nullable Workspace stored) {
            this(folder, stored, false);
        }
    }

    /**
     * Prepares the card's workspace if it has one, or else its agent's, or else a scratch folder.
     *
     * @param fullHost whether the card may use any checkout on the host, and have Git run for it
     */
    Prepared prepare(Card card, boolean fullHost) throws IOException;

    /** Is thrown when a repository cannot be fetched, which is no fault of a card. */
    final class RepositoryAway extends IOException {
        public RepositoryAway(String message, @Nullable Throwable cause) {
            super(message, cause);
        }
    }

    /** Prepares the card's worktree of a repository; or, if its change awaits review, a copy of that change which is thrown away.
     * {@code runsHere} is false if a runner takes the code from there, so that the folder needs no setup. */
    Prepared prepareIn(String repository, Card card, boolean runsHere) throws IOException;

    /** Says that a run has begun, whose worker may use the card's folders. Nothing of them is handed in or removed until it is released. */
    void lease(CardId card);

    /** Says that nothing is left of that run, and that its end is recorded. */
    void release(CardId card);

    /** Says why no card can start on a repository now. It never waits. */
    Optional<String> whyNotIn(String repository);

    /**
     * Removes the folders that were made for the card and hold no work. If it removed a worktree, it returns its path.
     */
    Optional<String> tidy(CardId card);

    /** Returns the cards for which a folder was made that is still there. */
    List<CardId> cardsWithFolders();
}
