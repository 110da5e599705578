package dev.workboard.domain.card;

import dev.workboard.domain.FreeText;
import dev.workboard.domain.Retained;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a held change waits for, if that is not its own obstacle.
 *
 * @param baseline for a red branch, the tip and the settings under which it was red
 * @param paths for a turn, the paths in which the change conflicts
 */
public record HoldCause(
        Kind kind,
        @Retained @Nullable String baseline,
        @FreeText @Nullable List<String> paths) {
    public static final HoldCause REPOSITORY = new HoldCause(Kind.REPOSITORY, null, null);

    public enum Kind {
        /** The repository's checks cannot run at all. */
        REPOSITORY,
        /** Its checks fail only as they do on the branch's tip. */
        RED_BRANCH,
        /** Another card is resolving a conflict in the same files. This needs no person. */
        TURN
    }

    public static HoldCause redBranch(String baseline) {
        return new HoldCause(Kind.RED_BRANCH, baseline, null);
    }

    public static HoldCause turn(List<String> paths) {
        return new HoldCause(Kind.TURN, null, paths);
    }
}
