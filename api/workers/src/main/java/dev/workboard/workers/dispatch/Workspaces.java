package dev.workboard.workers.dispatch;

import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.workspace.Workspace;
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
     * @param stored what the card is to say of that, if it names a workspace
     * @param scratch whether the folder was made only for want of another
     */
    record Prepared(Path folder, @Nullable Workspace stored, boolean scratch) {
        public Prepared(Path folder, @Nullable Workspace stored) {
            this(folder, stored, false);
        }
    }

    /**
     * Gives the card's workspace, else its agent's, else a scratch folder.
     *
     * @param fullHost whether the card may use any checkout on the host, and have Git run for it
     */
    Prepared prepare(Card card, boolean fullHost) throws IOException;

    /** Removes what was made for the card and holds no work. Returns the path of a worktree that went. */
    Optional<String> tidy(CardId card);

    /** The cards for which a folder was made that is still there. */
    List<CardId> cardsWithFolders();
}
