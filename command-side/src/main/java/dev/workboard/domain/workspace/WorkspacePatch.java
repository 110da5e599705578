package dev.workboard.domain.workspace;

import static dev.workboard.domain.Values.or;

import dev.workboard.domain.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a workspace that a caller gave.
 *
 * @param inMetadata whether it came inside a card's metadata, which may just have been written back
 */
public record WorkspacePatch(
        Workspace.@Nullable Kind kind,
        @Nullable String path,
        @Nullable String branch,
        @Nullable String sourcePath,
        @Nullable String sourceBranch,
        boolean inMetadata) {

    /** Merges field by field, except that a new path forgets all that belonged to the old one. */
    public Workspace applyTo(@Nullable Workspace old) {
        Workspace.Kind newKind = kind == null && old != null ? old.kind() : kind;
        if (newKind == null) {
            throw new Refusal(
                    Refusal.Reason.WORKSPACE_WITHOUT_KIND, "A workspace needs a kind: scratch, dir or worktree.");
        }
        Workspace merged = old == null || (path != null && !path.equals(old.path()))
                ? new Workspace(newKind, path, branch, sourcePath, sourceBranch)
                : new Workspace(
                        newKind,
                        old.path(),
                        or(branch, old.branch()),
                        or(sourcePath, old.sourcePath()),
                        or(sourceBranch, old.sourceBranch()));
        if (newKind == Workspace.Kind.DIR && !merged.hasAbsolutePath()) {
            throw new Refusal(Refusal.Reason.WORKSPACE_PATH_NOT_ABSOLUTE, "A dir workspace needs an absolute path.");
        }
        return merged;
    }
}
