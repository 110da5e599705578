package dev.workboard.delivery.git;

import dev.workboard.domain.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Workboard's own bare clone of a repository. Git runs in it with no hooks and with nobody's settings, so that nothing which a
 * repository or a worker has configured runs as the server. Workers never get its address as a remote.
 */
public final class Clone {
    /** The server's user may need settings to reach a remote, such as a credential helper. Even then these two are overruled. */
    static final Map<String, String> NO_HOOKS = Map.of(
            "GIT_CONFIG_COUNT",
            "2",
            "GIT_CONFIG_KEY_0",
            "core.hooksPath",
            "GIT_CONFIG_VALUE_0",
            "/dev/null",
            "GIT_CONFIG_KEY_1",
            "core.fsmonitor",
            "GIT_CONFIG_VALUE_1",
            "false",
            "LC_ALL",
            "C");

    private static final Map<String, String> NO_SETTINGS = Map.of(
            "GIT_CONFIG_GLOBAL",
            "/dev/null",
            "GIT_CONFIG_NOSYSTEM",
            "1",
            "GIT_AUTHOR_NAME",
            "Workboard",
            "GIT_AUTHOR_EMAIL",
            "workboard@workboard.invalid",
            "GIT_COMMITTER_NAME",
            "Workboard",
            "GIT_COMMITTER_EMAIL",
            "workboard@workboard.invalid");

    /** A merge's tree, and the files in which it has conflict markers. */
    public record Merge(String tree, List<String> conflicts) {}

    public final Path folder;
    final Git git;

    /** Opens the clone, or makes an empty one. No other process may be using it. */
    public Clone(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder).toRealPath();
        git = trusted(this.folder).with(Map.of("GIT_DIR", this.folder.toString()));
        try (Stream<Path> files = Files.walk(this.folder)) {
            for (Path lock :
                    files.filter(file -> file.toString().endsWith(".lock")).toList()) {
                Files.delete(lock); // a server that was killed has left it
            }
        }
        git.run("init", "--quiet", "--bare", "--template=");
    }

    static Git trusted(Path folder) {
        return new Git(folder).with(NO_HOOKS).with(NO_SETTINGS);
    }

    /** Returns the folder of objects, which each checkout borrows. */
    public Path objects() {
        return folder.resolve("objects");
    }

    public boolean has(String commit) throws IOException {
        return git.attempt("cat-file", "-e", commit + "^{commit}").status() == 0;
    }

    public boolean isAncestor(String commit, String descendant) throws IOException {
        return git.attempt("merge-base", "--is-ancestor", commit, descendant).status() == 0;
    }

    /** Makes a commit on a parent. {@code tree} may also be a commit, whose tree is then taken. */
    public String commit(String tree, String parent, String author, String message) throws IOException {
        String name = author.replaceAll("[^\\w.-]", "_");
        return git.with(Map.of("GIT_AUTHOR_NAME", name + " (agent)", "GIT_AUTHOR_EMAIL", name + "@workboard.invalid"))
                .reading(message)
                .run("commit-tree", tree + "^{tree}", "-p", parent);
    }

    /**
     * Applies what a commit changes on its base to another commit, as a cherry-pick does. Unlike a merge, that brings back nothing
     * which was taken out of the branch's history meanwhile.
     */
    public Merge apply(String commit, String base, String onto) throws IOException {
        Git.Result merged = git.attempt(
                "merge-tree",
                "--write-tree",
                "--name-only",
                "--no-messages",
                "-z",
                commit(onto, base, "workboard", "The tip\n"),
                commit);
        List<String> fields =
                Pattern.compile("\0").splitAsStream(merged.output()).toList();
        if (merged.status() > 1 || fields.isEmpty()) {
            throw new IOException("git merge-tree, which needs Git 2.38 or newer, failed: " + merged.complaint());
        }
        return new Merge(
                fields.get(0),
                merged.status() == 0
                        ? List.of()
                        : fields.size() > 1 ? fields.subList(1, fields.size()) : List.of("a renamed folder"));
    }

    /** Fails with the reason if this Git is too old to merge without a worktree. */
    public void requireMergeTree(String anyCommit) throws IOException {
        apply(anyCommit, anyCommit, anyCommit);
    }

    /** Returns the files that differ between two commits: all, or those that match one of some globs. */
    public List<String> changedFiles(String base, String commit, List<String> globs) throws IOException {
        return git.names(Stream.concat(
                        Stream.of("diff-tree", "-r", "-z", "--name-only", "--no-renames", base, commit, "--"),
                        globs.stream().map(glob -> ":(glob)" + glob))
                .toArray(String[]::new));
    }

    public boolean addsConflictMarkers(String base, String commit) throws IOException {
        return !git.names("diff-tree", "-r", "-z", "--name-only", "-G^(<<<<<<<|>>>>>>>) ", base, commit)
                .isEmpty();
    }

    /** Keeps a commit from being collected, under a name. */
    public void keep(String name, String commit) throws IOException {
        git.run("update-ref", "refs/workboard/" + name, commit);
    }

    public Optional<String> kept(String name) throws IOException {
        return Optional.ofNullable(
                Text.trimToNull(git.attempt("rev-parse", "--quiet", "--verify", "refs/workboard/" + name)
                        .output()));
    }

    public void forget(String name) throws IOException {
        git.run("update-ref", "-d", "refs/workboard/" + name);
    }

    /** Packs a kept commit for a clone that has its base. It returns nothing if that takes more than {@code limit} bytes. */
    public Optional<byte[]> bundle(String name, String base, int limit) throws IOException {
        Path file = Files.createTempFile("workboard-bundle", null);
        try {
            git.runInto(file, "bundle", "create", "--quiet", "-", "refs/workboard/" + name, "^" + base);
            return Files.size(file) > limit ? Optional.empty() : Optional.of(Files.readAllBytes(file));
        } finally {
            Files.delete(file);
        }
    }

    public void unbundle(byte[] bundle) throws IOException {
        Path file = Files.write(Files.createTempFile("workboard-bundle", null), bundle);
        try {
            git.run("bundle", "unbundle", file.toString());
        } finally {
            Files.delete(file);
        }
    }

    /** Returns the commits that {@code tip} has and {@code start} has not, the newest first. */
    public List<String> commitsSince(String start, String tip) throws IOException {
        return git.run("rev-list", tip, "^" + start).lines().toList();
    }

    /** Returns each commit's author and subject. */
    public List<String> describe(List<String> commits) throws IOException {
        return commits.isEmpty()
                ? List.of()
                : git.reading(String.join("\n", commits) + "\n")
                        .names("log", "-z", "--no-walk=unsorted", "--stdin", "--format=%an: %s");
    }
}
