package dev.workboard.delivery.worktree;

import dev.workboard.domain.card.Flag;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a worktree held at one moment.
 *
 * @param message what the worker wrote in its own commits
 * @param unresolved the paths that are still in conflict
 * @param flags what the tree alone does not show: nested repositories, and edits inside submodules
 */
public record Snapshot(String tree, @Nullable String message, List<String> unresolved, List<Flag> flags) {
    /** Is thrown when the folder holds something that Git cannot commit, which is for the worker to mend. */
    public static final class Unusable extends IOException {
        Unusable(String complaint) {
            super(complaint);
        }
    }
}
