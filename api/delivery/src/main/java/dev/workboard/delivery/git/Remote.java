package dev.workboard.delivery.git;

import dev.workboard.node.config.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The branch on which changes land, as Workboard's clone reaches it. */
public record Remote(Clone copy, Repository settings) {
    private static final String TIP = "refs/workboard/tip";
    private static final Duration FIRST_FETCH = Duration.ofMinutes(30);
    private static final Duration LATER_FETCH = Duration.ofMinutes(1);

    /**
     * Stands in for all hooks of a checkout that is pushed to. It updates the person's files as a fast-forward would, which fails if
     * one of their changes is in the way.
     */
    private static final String PUSH_TO_CHECKOUT = """
            #!/bin/sh
            for busy in MERGE_HEAD CHERRY_PICK_HEAD REVERT_HEAD rebase-merge rebase-apply BISECT_LOG; do
              if [ -e "$(git rev-parse --git-path $busy)" ]; then
                echo "A merge, a rebase or the like is under way there." >&2
                exit 1
              fi
            done
            git update-index -q --refresh
            exec git read-tree -u -m HEAD "$1"
            """;

    private Git git() {
        return new Git(copy.folder).with(Clone.NO_HOOKS).with(Map.of("GIT_DIR", copy.folder.toString()));
    }

    /** Fetches the branch, and returns its present tip. */
    public String fetch() throws IOException {
        synchronized (copy) {
            Git.Result fetched = git().within(Files.exists(copy.folder.resolve("fetched")) ? LATER_FETCH : FIRST_FETCH)
                    .attempt(
                            "fetch",
                            "--quiet",
                            "--no-tags",
                            "--update-shallow",
                            "--no-recurse-submodules",
                            "--",
                            settings.url(),
                            "+refs/heads/" + settings.branch() + ":" + TIP);
            if (fetched.status() != 0) {
                throw new IOException(
                        "The branch " + settings.branch() + " cannot be fetched: " + oneLine(fetched.complaint()));
            }
            Files.write(copy.folder.resolve("fetched"), new byte[0]);
            return copy.git.run("rev-parse", TIP);
        }
    }

    /** Moves the branch forward to a commit. Git refuses if the branch has a commit that this one lacks. */
    public void push(String commit) throws IOException {
        List<String> arguments =
                new ArrayList<>(List.of("push", "--quiet", "--no-follow-tags", "--recurse-submodules=no"));
        boolean isCheckout = isCheckout();
        if (isCheckout) {
            arguments.add("--receive-pack=git -c core.hooksPath='"
                    + ownHooks().toString().replace("'", "'\\''")
                    + "' -c core.fsmonitor=false -c receive.denyCurrentBranch=updateInstead receive-pack");
        }
        arguments.addAll(List.of("--", settings.url(), commit + ":refs/heads/" + settings.branch()));
        Git.Result pushed = git().attempt(arguments.toArray(String[]::new));
        if (pushed.status() != 0) {
            throw new IOException((isCheckout && pushed.complaint().contains("push-to-checkout")
                            ? settings.branch() + " is checked out in " + settings.url()
                                    + ", with changes in the way. Commit or stash them, and the card lands. "
                            : "The push to " + settings.branch() + " was refused. ")
                    + oneLine(pushed.complaint()).replace(commit, "the change"));
        }
    }

    private boolean isCheckout() {
        String path = settings.url().replaceFirst("^file://", "");
        return path.startsWith("/")
                && (Files.exists(Path.of(path, ".git")) || Path.of(path).endsWith(".git"));
    }

    private Path ownHooks() throws IOException {
        Path hooks = Files.createDirectories(copy.folder.resolve("checkout-hooks"));
        Files.writeString(hooks.resolve("push-to-checkout"), PUSH_TO_CHECKOUT)
                .toFile()
                .setExecutable(true);
        return hooks;
    }

    /** How long a connection was tried for is left out, so that the same trouble reads the same each time. */
    private static String oneLine(String complaint) {
        return complaint.replaceAll(" after \\d+ ms", "").replaceAll("\\s+", " ");
    }
}
