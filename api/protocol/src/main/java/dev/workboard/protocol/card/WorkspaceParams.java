package dev.workboard.protocol.card;

import dev.workboard.domain.workspace.Workspace;
import dev.workboard.domain.workspace.WorkspacePatch;
import dev.workboard.node.config.HostPaths;
import dev.workboard.protocol.access.Caller;
import dev.workboard.protocol.param.Args;
import dev.workboard.protocol.param.Param;
import dev.workboard.protocol.param.Params;
import dev.workboard.protocol.param.Signature;
import org.jspecify.annotations.Nullable;

/** Reads a workspace from the arguments. */
public final class WorkspaceParams {
    private static final Param<Workspace.Kind> KIND = Params.choice(
            "kind",
            Workspace.Kind.class,
            "An empty folder, an existing one, or a new Git worktree of the checkout at path.");
    private static final Param<String> PATH = Params.text("path", 2000, "An absolute path on the server.");
    private static final Param<String> BRANCH = Params.text("branch", 160, "");
    private static final Param<String> SOURCE_PATH =
            Params.text("sourcePath", 2000, "Set by the server on a prepared worktree.");
    private static final Param<String> SOURCE_BRANCH =
            Params.text("sourceBranch", 160, "Set by the server on a prepared worktree.");

    private WorkspaceParams() {}

    public static Param<Args> named(String name, String description) {
        return Params.object(name, Signature.taking(KIND, PATH, BRANCH, SOURCE_PATH, SOURCE_BRANCH), description);
    }

    /** Reads a workspace, and refuses it if it names a path that the caller may not use. */
    public static @Nullable WorkspacePatch read(@Nullable Args given, Caller caller) {
        return read(given, caller, false);
    }

    static @Nullable WorkspacePatch read(@Nullable Args given, Caller caller, boolean inMetadata) {
        if (given == null) {
            return null;
        }
        WorkspacePatch patch = new WorkspacePatch(
                given.get(KIND),
                given.get(PATH),
                given.get(BRANCH),
                given.get(SOURCE_PATH),
                given.get(SOURCE_BRANCH),
                inMetadata);
        HostPaths.require(caller.access(), patch.path());
        HostPaths.require(caller.access(), patch.sourcePath());
        return patch;
    }
}
