package dev.workboard.delivery.git;

import static java.util.Objects.requireNonNull;

import dev.workboard.domain.card.CheckResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A person's own checkout, which a repository's {@code url} names. Its settings and hooks are trusted, and its files are never overwritten. */
public record SourceCheckout(Path top, Path gitFolder, Git git) {
    private static final List<String> HOOKS = List.of("pre-commit", CheckResult.MESSAGE_HOOK);

    /** Returns nothing for a bare repository or a remote. */
    public static Optional<SourceCheckout> at(String url, Map<String, String> environment) throws IOException {
        String path = url.replaceFirst("^file://", "").replaceFirst("/\\.git/?$", "");
        if (!path.startsWith("/") || !Files.exists(Path.of(path, ".git"))) {
            return Optional.empty();
        }
        Path top = Path.of(path);
        Git git = new Git(top, environment).with(Map.of("LC_MESSAGES", "C", "LANGUAGE", "C"));
        return Optional.of(new SourceCheckout(
                top,
                Files.isDirectory(top.resolve(".git"))
                        ? top.resolve(".git")
                        : top.resolve(git.run("rev-parse", "--git-common-dir")),
                git));
    }

    /** Returns the hooks that Git would run for a commit here, in their order. */
    public List<Path> commitHooks() throws IOException {
        Path hooks = top.resolve(git.run("rev-parse", "--git-path", "hooks")).normalize();
        return HOOKS.stream()
                .map(hooks::resolve)
                .filter(hook -> Files.isRegularFile(hook) && Files.isExecutable(hook))
                .toList();
    }

    /** Returns what a hook needs to read. Tools such as Husky keep the scripts that it calls in the folder above it. */
    public List<Path> filesOf(Path hook) throws IOException {
        Path folder = requireNonNull(hook.getParent());
        boolean amongFiles = folder.startsWith(top) && !folder.equals(top) && !folder.startsWith(top.resolve(".git"));
        return List.of(
                amongFiles ? top.resolve(top.relativize(folder).getName(0)) : folder.equals(top) ? hook : folder,
                hook.toRealPath());
    }

    /** Returns the folder in which a branch is checked out: this one, one of its linked worktrees, or none. */
    Optional<Path> folderOn(String branch) throws IOException {
        Path folder = top;
        for (String line : git.names("worktree", "list", "--porcelain", "-z")) {
            if (line.startsWith("worktree ")) {
                folder = Path.of(line.substring("worktree ".length()));
            } else if (line.equals("branch refs/heads/" + branch)) {
                // Git names the repository, and not the files, of a checkout whose .git lies elsewhere.
                return Optional.of(Files.exists(folder.resolve(".git")) || !Files.exists(folder) ? folder : top);
            }
        }
        return Optional.empty();
    }

    /**
     * Moves the branch that is checked out in a folder forward, with its files. Git refuses if an edit, an untracked file or an ignored
     * file is in the way, or if a merge or the like is under way. A file that already has the new content is not in the way.
     */
    void fastForward(Path folder, String branch, Path from, String commit) throws IOException {
        Git there = git.in(folder)
                .within(Duration.ofMinutes(10))
                .setting("core.hooksPath", "/dev/null")
                .setting("core.fsmonitor", "false")
                .setting("branch." + branch + ".mergeOptions", "");
        for (String marker : there.run(
                        "rev-parse",
                        "--git-path",
                        "REVERT_HEAD",
                        "--git-path",
                        "rebase-apply",
                        "--git-path",
                        "sequencer",
                        "--git-path",
                        "BISECT_LOG")
                .lines()
                .toList()) {
            if (Files.exists(folder.resolve(marker))) {
                throw new IOException(branch + " is checked out in " + folder
                        + ", where a revert, a bisection or the like is under way. Finish it, and the card lands.");
            }
        }
        there.run(
                "fetch",
                "--quiet",
                "--no-tags",
                "--no-write-fetch-head",
                "--no-recurse-submodules",
                "--no-auto-gc",
                "--",
                from.toString(),
                Remote.LANDING);
        IdenticalFiles.Merging merge = () -> there.with(Map.of("GIT_REFLOG_ACTION", "workboard"))
                .attempt(
                        "merge",
                        "--quiet",
                        "--ff-only",
                        "--no-overwrite-ignore",
                        "--no-autostash",
                        "--no-verify-signatures",
                        commit);
        Git.Result merged = merge.attempt();
        if (merged.status() != 0) {
            IdenticalFiles identical = IdenticalFiles.find(there, commit);
            merged = identical.changes().isEmpty() ? merged : identical.stagedFor(merge);
        }
        if (merged.status() != 0) {
            throw new IOException(branch + " is checked out in " + folder
                    + ", with changes in the way. Commit, stash or move them, and the card lands. "
                    + Remote.oneLine(merged.complaint()));
        }
    }
}
