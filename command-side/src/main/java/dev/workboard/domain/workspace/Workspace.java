package dev.workboard.domain.workspace;

import dev.workboard.domain.FreeText;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A place to work. A prepared worktree keeps the checkout it came from in {@code sourcePath} and {@code sourceBranch}. */
public record Workspace(
        Kind kind,
        @FreeText @Nullable String path,
        @FreeText @Nullable String branch,
        @FreeText @Nullable String sourcePath,
        @FreeText @Nullable String sourceBranch) {
    private static final Pattern ABSOLUTE = Pattern.compile("/|[A-Za-z]:[\\\\/]|\\\\\\\\[^\\\\]+\\\\[^\\\\]");

    public enum Kind {
        SCRATCH,
        DIR,
        WORKTREE
    }

    public boolean hasAbsolutePath() {
        return path != null && ABSOLUTE.matcher(path).lookingAt();
    }
}
