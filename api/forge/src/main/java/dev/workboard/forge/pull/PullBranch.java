package dev.workboard.forge.pull;

import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.Git;
import dev.workboard.delivery.git.Remote;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;

/** A pull request's branch on the remote. It is fetched into a store of its own, since it may hold hidden tests and workers can read the clone. */
record PullBranch(BareRepository store, String name) {
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    private String ref() {
        return "refs/heads/" + name;
    }

    /** Fetches the branch, and returns its head if it exists. */
    Optional<String> fetch() throws IOException {
        return head().isEmpty() ? Optional.empty() : Optional.of(fetch(store, ref()));
    }

    Optional<String> head() throws IOException {
        return remote(store, "read", "ls-remote", "origin", ref())
                .lines()
                .filter(line -> line.endsWith("\t" + ref()))
                .map(line -> line.substring(0, line.indexOf('\t')))
                .findFirst();
    }

    static String fetch(BareRepository store, String ref) throws IOException {
        remote(
                store,
                "fetched",
                "fetch",
                "--quiet",
                "--no-tags",
                "--no-recurse-submodules",
                "--no-write-fetch-head",
                "origin",
                "+" + ref + ":refs/workboard/pull");
        return store.kept("pull").orElseThrow();
    }

    /** Moves the branch to a commit, unless somebody has moved it from {@code expected} meanwhile. */
    void push(Optional<String> expected, String commit) throws IOException {
        remote(
                store,
                "pushed",
                "push",
                "--quiet",
                "--no-follow-tags",
                "--recurse-submodules=no",
                "--force-with-lease=" + ref() + ":" + expected.orElse(""),
                "origin",
                commit + ":" + ref());
    }

    /** Deletes the branch if it is still at a commit. One that is gone, has moved on or is protected is left as it is. */
    void deleteAt(String commit) throws IOException {
        store.git
                .within(PATIENCE)
                .attempt("push", "--quiet", "--force-with-lease=" + ref() + ":" + commit, "origin", ":" + ref());
    }

    private static String remote(BareRepository store, String done, String... arguments) throws IOException {
        Git.Result result = store.git.within(PATIENCE).attempt(arguments);
        if (result.status() != 0) {
            throw new IOException("The pull request's branch cannot be " + done + ". "
                    + Remote.oneLine(result.complaint()).replaceAll("\\p{XDigit}{40}", "the change"));
        }
        return result.output();
    }
}
