package dev.workboard.setup.checkout;

import static dev.workboard.client.Rpc.params;

import dev.workboard.client.Backend;
import dev.workboard.client.CommandFailure;
import dev.workboard.client.PlainText;
import dev.workboard.client.Rpcs;
import dev.workboard.delivery.change.Takeover;
import dev.workboard.delivery.git.Git;
import dev.workboard.domain.Text;
import dev.workboard.node.wire.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Carries a card's code between the server and a branch of the person's own checkout. It needs no access to the server's files. */
public record CardBranch(Backend backend, String cardId, Git git) {
    private static final int COMMITS_OFFERED = 1000;

    /** Base64 makes four bytes of three, and the rest of the request needs room too. */
    private static final int LARGEST_BUNDLE = Wire.MAX_REQUEST_BYTES / 4 * 3 - 16_000;

    public static CardBranch in(Backend backend, String cardId, Map<String, String> environment) {
        Checkout checkout = Checkout.around(Path.of(environment.getOrDefault("PWD", ".")))
                .orElseThrow(() -> new CommandFailure("Run this in a Git checkout of the card's repository.", null));
        return new CardBranch(backend, cardId, new Git(checkout.folder(), environment));
    }

    /** Switches to a branch with the card's work, and says what it did. A branch that exists is never moved, since it may hold the person's commits. */
    public String checkOut() {
        return attempt(() -> {
            Takeover.Work work = backend.read(Rpcs.CHECKOUT, withCommits("--branches", "--remotes", "HEAD"));
            git.reading(Base64.getDecoder().decode(work.pack())).run("index-pack", "--stdin");
            String tree = git.run("rev-parse", work.commit() + "^{tree}");
            String stem = "workboard-" + PlainText.shortId(cardId);
            for (int number = 1; ; number++) {
                String branch = number == 1 ? stem : stem + "-" + number;
                if (git.attempt("rev-parse", "--verify", "--quiet", "refs/heads/" + branch)
                                .status()
                        != 0) {
                    git.run("switch", "--quiet", "--no-track", "--create", branch, work.commit());
                    noteRound(work.round());
                    return "Switched to the new branch " + branch
                            + (work.commit().equals(work.base())
                                    ? ". The card has no work yet, so it is at the tip."
                                    : ", which has the card's work so far.");
                }
                if (git.run("log", "--format=%T", "--max-count=100", "refs/heads/" + branch, "--")
                        .lines()
                        .anyMatch(tree::equals)) {
                    git.run("switch", "--quiet", branch);
                    noteRound(work.round());
                    return "Switched to the branch " + branch + ", which has the card's work already.";
                }
            }
        });
    }

    /** Returns the branch that is checked out as a bundle in base64. */
    public String bundle() {
        return attempt(() -> {
            String unsaved = git.run("status", "--porcelain", "--untracked-files=no");
            if (!unsaved.isEmpty()) {
                throw new CommandFailure(
                        "The checkout has changes that are not committed. Commit or stash them first:\n"
                                + Text.cut(unsaved, 1000),
                        null);
            }
            String base = backend.read(Rpcs.MERGE_BASE, withCommits("--topo-order", "HEAD"))
                    .base();
            if (base == null || base.equals(git.run("rev-parse", "HEAD"))) {
                throw new CommandFailure(
                        base == null
                                ? "This branch shares no recent commit with the card's repository. Is it the right checkout?"
                                : "This branch has no commit that the target branch lacks, so there is nothing to submit. Commit your work first.",
                        null);
            }
            Path file = Files.createTempFile("workboard-bundle", null);
            try {
                git.runInto(file, "bundle", "create", "--quiet", "-", "HEAD", "^" + base);
                if (Files.size(file) > LARGEST_BUNDLE) {
                    throw new CommandFailure(
                            "The branch's commits take " + (Files.size(file) >> 10) + " KiB, and at most "
                                    + (LARGEST_BUNDLE >> 10)
                                    + " can be submitted. Squash them, or put the large files into Git LFS.",
                            null);
                }
                return Base64.getEncoder().encodeToString(Files.readAllBytes(file));
            } finally {
                Files.delete(file);
            }
        });
    }

    /** Returns the card's round that the present branch builds on, which is 0 if it was neither checked out nor submitted. */
    public long round() {
        return attempt(() -> Long.parseLong(git.run("config", "--local", "--int", "--default=0", roundSetting())));
    }

    public void noteRound(int round) {
        attempt(() -> git.run("config", "--local", roundSetting(), Integer.toString(round)));
    }

    private String roundSetting() throws IOException {
        return "branch." + git.run("rev-parse", "--abbrev-ref", "HEAD") + ".workboardRound-"
                + PlainText.shortId(cardId);
    }

    /** Names the files that are neither committed nor ignored, and so are not submitted. */
    public List<String> untracked() {
        return attempt(() -> git.names("ls-files", "-z", "--others", "--exclude-standard", "--directory", ":/"));
    }

    private ObjectNode withCommits(String... from) throws IOException {
        ObjectNode params = params().put("id", cardId);
        ArrayNode commits = params.putArray("commits");
        git.run(Stream.of(Stream.of("rev-list", "--max-count=" + COMMITS_OFFERED), Stream.of(from), Stream.of("--"))
                        .flatMap(words -> words)
                        .toArray(String[]::new))
                .lines()
                .forEach(commits::add);
        return params;
    }

    private interface GitWork<T> {
        T run() throws IOException;
    }

    private static <T> T attempt(GitWork<T> work) {
        try {
            return work.run();
        } catch (IOException e) {
            throw new CommandFailure(String.valueOf(e.getMessage()), e);
        }
    }
}
