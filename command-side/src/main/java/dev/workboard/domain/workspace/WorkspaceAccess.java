package dev.workboard.domain.workspace;

import dev.workboard.domain.Retained;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A caller's authority over host paths: all of them, or those under some roots. */
public record WorkspaceAccess(
        boolean unrestricted,
        @Retained @Nullable List<String> roots,
        @Nullable Boolean writable) {
    public static final WorkspaceAccess UNRESTRICTED = new WorkspaceAccess(true, null, null);

    public static WorkspaceAccess within(List<String> roots) {
        return new WorkspaceAccess(false, roots, true);
    }
}
