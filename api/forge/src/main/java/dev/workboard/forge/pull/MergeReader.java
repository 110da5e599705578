package dev.workboard.forge.pull;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.gate.NoteForgeEvent;
import dev.workboard.command.gate.PrepareLanding;
import dev.workboard.command.gate.RecordClosing;
import dev.workboard.command.gate.RecordMerge;
import dev.workboard.delivery.git.BareRepository;
import dev.workboard.delivery.git.CommitObject;
import dev.workboard.delivery.git.ScratchRepository;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.ForgeEvent;
import dev.workboard.domain.card.PullRequest;
import dev.workboard.forge.api.Forge;
import dev.workboard.forge.api.Pull;
import dev.workboard.forge.api.Review;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads a merged pull request back from the target branch, and lands its card. */
record MergeReader(Turn turn, Card card, PullRequest known) {
    private static final int MOST_COMMITS = 250;

    /** It does nothing until the branch has the commit, since a forge may say that it has merged a moment before that. */
    void read(Pull pull) throws IOException {
        String commit = pull.mergeCommit();
        if (!pull.merged() || commit == null) {
            return;
        }
        if (!pull.target().equals(turn.target())) {
            turn.send(new RecordClosing(
                    card.id(),
                    "Its pull request " + pull.url() + " was merged into " + pull.target() + ", and not into "
                            + turn.target() + "."));
            return;
        }
        String tip = turn.repositories().fetch(turn.project());
        BareRepository clone = turn.project().copy();
        if (!commit.matches("\\p{XDigit}{40,64}") || !clone.has(commit) || !clone.isAncestor(commit, tip)) {
            return;
        }
        CommitObject object =
                requireNonNull(CommitObject.read(clone, List.of(commit)).get(commit));
        PullRequest.Push push = known.push();
        Forge forge = turn.forge();
        try (ScratchRepository scratch = ScratchRepository.beside(clone)) {
            BareRepository store = scratch.repository();
            String head = PullBranch.fetch(store, "refs/pull/" + pull.number() + "/head");
            PullRequest.Merge merge = new PullRequest.Merge(
                    head,
                    commitsBrought(store, commit, head),
                    pull.mergedBy(),
                    approvers(pull),
                    CiVerdict.results(forge.ci(head), push.retryOf() == null ? List.of() : forge.ci(push.retryOf())),
                    push.checked() && push.tree().equals(object.tree()));
            new PullBranch(store, known.branch()).deleteAt(head);
            if (known.number() == null) {
                turn.send(new NoteForgeEvent(
                        card.id(), new ForgeEvent.PullRequestUpdated(pull.number(), pull.url(), null)));
            }
            turn.send(new RecordMerge(
                    card.id(), new PrepareLanding.Commit(commit, object.sha256(), object.tree()), merge));
        }
    }

    private List<String> approvers(Pull pull) throws IOException {
        List<String> approvers = new ArrayList<>();
        for (Review review : Review.latestOfEach(turn.forge().reviews(pull))) {
            if (review.isStandingApproval() && turn.forge().mayWrite(review.author())) {
                approvers.add(review.author());
            }
        }
        return approvers;
    }

    /**
     * Returns the landed commit, with those of the pull request that are on the branch as they were or as a rebase has copied them. Commits that a
     * person pushed and merged before Workboard had seen them are left out, so that an audit shows them.
     */
    private List<String> commitsBrought(BareRepository store, String landed, String head) throws IOException {
        Set<String> brought = new LinkedHashSet<>(List.of(landed));
        if (known.knows(head)) {
            Map<String, String> own = authorship(store, head, "^" + known.push().base());
            if (store.isAncestor(head, landed)) {
                brought.addAll(own.keySet());
            } else {
                boolean isMerge = store.git
                                .run("rev-list", "--parents", "-n", "1", landed)
                                .split(" ", -1)
                                .length
                        > 2;
                authorship(store, isMerge ? landed + "^2" : landed, "--max-count=" + own.size()).entrySet().stream()
                        .takeWhile(copy -> own.containsValue(copy.getValue()))
                        .forEach(copy -> brought.add(copy.getKey()));
            }
        }
        return List.copyOf(brought);
    }

    /** Lists commits, the newest first, each with what a rebase keeps of it. */
    private static Map<String, String> authorship(BareRepository store, String from, String limit) throws IOException {
        Map<String, String> commits = new LinkedHashMap<>();
        for (String line : store.git.names(
                "log", "-z", "--max-count=" + MOST_COMMITS, "--format=%H %at %ae %s", limit, from, "--")) {
            commits.put(line.substring(0, line.indexOf(' ')), line.substring(line.indexOf(' ')));
        }
        return commits;
    }
}
