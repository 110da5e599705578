package dev.workboard.setup;

import dev.workboard.client.CommandFailure;
import dev.workboard.delivery.git.Git;
import dev.workboard.setup.checkout.Checkout;
import dev.workboard.setup.project.TrackedFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The Git checkout in which a command was typed, and the branch that it is on. */
record LocalCheckout(Path top, String branch) {
    static Optional<LocalCheckout> around(Path folder) {
        try {
            Git git = new Git(folder);
            Git.Result top = git.attempt("rev-parse", "--show-toplevel");
            if (top.status() != 0) {
                return Optional.empty();
            }
            String branch = git.run("branch", "--show-current");
            if (branch.isEmpty() || git.attempt("rev-parse", "--verify", "HEAD").status() != 0) {
                throw new CommandFailure(
                        "This checkout is on no branch that has a commit. Check one out or commit something, and run workboard init again.",
                        null);
            }
            return Optional.of(new LocalCheckout(Path.of(top.output().strip()), branch));
        } catch (IOException noGit) {
            return Optional.empty();
        }
    }

    /** Whether a repository's url is this checkout or one of its remotes. A clone of another checkout is a project of its own. */
    boolean isNamedBy(String url) {
        boolean isCheckout = url.startsWith("/") && Files.exists(Path.of(url, ".git"));
        return Checkout.around(top)
                .filter(here -> here.isAt(url) || (!isCheckout && here.hasRemote(url)))
                .isPresent();
    }

    /** Returns the files of the branch's tip, which is all that a worker's worktree and the checks will have. */
    TrackedFiles files() {
        NavigableSet<String> paths = new TreeSet<>();
        Set<String> executable = new HashSet<>();
        Pattern.compile("\0").splitAsStream(ask("ls-tree", "-r", "-z", "HEAD")).forEach(entry -> {
            String path = entry.substring(entry.indexOf('\t') + 1);
            if (!path.isEmpty()) {
                paths.add(path);
            }
            if (entry.startsWith("100755")) {
                executable.add(path);
            }
        });
        return new TrackedFiles(paths, executable, path -> ask("cat-file", "blob", "HEAD:" + path));
    }

    String ask(String... arguments) {
        try {
            return new Git(top).attempt(arguments).output();
        } catch (IOException e) {
            throw new CommandFailure("Cannot read the checkout " + top + ": " + e.getMessage(), e);
        }
    }
}
