package dev.workboard.delivery.worktree;

import dev.workboard.delivery.git.FileChange;
import dev.workboard.delivery.git.Git;
import dev.workboard.delivery.git.GitPath;
import dev.workboard.domain.repository.GeneratedFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds what differs in a worktree from the commit that it was filled with, without storing any new file. */
record WrittenFiles(Worktree worktree) {
    private static final int MOST_PATHS = 500;

    GeneratedFiles find() throws IOException {
        Optional<Layout> layout = worktree.layout();
        if (layout.isEmpty() || !worktree.exists()) {
            return GeneratedFiles.NONE;
        }
        Git git = worktree.git();
        String files = worktree.movedTo()
                .filter(head -> layout.get().branch().isEmpty())
                .orElse(layout.get().files());
        if (!files.equals(layout.get().files())
                && git.attempt("read-tree", files).status() != 0) {
            return GeneratedFiles.NONE; // the submodule is at a commit that only it has, which is refused for that
        }
        Staging.refresh(git, Staging.staleFiles(git));
        List<String> untracked = new ArrayList<>(
                git.names("ls-files", "-z", "--others", "--exclude-standard", "--directory", "--no-empty-directory"));
        List<GeneratedFiles.Rewritten> rewritten = new ArrayList<>();
        FileChange.parse(git.records("diff-index", "-z", "--cached", "--no-renames", "--ignore-submodules=all", files))
                .forEach(change -> rewritten.add(new GeneratedFiles.Rewritten(
                        change.path().toString(), change.after().object())));
        for (Map.Entry<GitPath, Worktree> submodule : worktree.submodules().entrySet()) {
            GeneratedFiles inside = submodule.getValue().written();
            inside.untracked().forEach(path -> untracked.add(submodule.getKey() + "/" + path));
            inside.rewritten()
                    .forEach(file -> rewritten.add(
                            new GeneratedFiles.Rewritten(submodule.getKey() + "/" + file.path(), file.blob())));
        }
        // Folders come first, since each stands for many files.
        return new GeneratedFiles(
                untracked.stream()
                        .sorted(Comparator.comparing(path -> !path.endsWith("/")))
                        .limit(MOST_PATHS)
                        .toList(),
                rewritten.stream().limit(MOST_PATHS).toList());
    }
}
