package dev.workboard.domain.card;

import dev.workboard.domain.Retained;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The one pull request of all rounds of a card's change.
 *
 * @param number is missing until the forge has opened it
 * @param push the latest that Workboard has made, or is about to make
 * @param pushedAt when the forge had all of that push, or 0 until then
 * @param heads the latest commits of its branch that hold nothing which the card's change lacks, oldest first
 * @param shared whether a person has committed to its branch. From then on commits are only added.
 * @param reviews the ids of those that have had their effect
 */
public record PullRequest(
        String repository,
        String branch,
        @Nullable Long number,
        @Nullable String url,
        State state,
        Push push,
        long pushedAt,
        List<Head> heads,
        boolean shared,
        List<CiResult> ci,
        @Nullable Wait waitsFor,
        List<Long> reviews,
        @Nullable Merge merge) {

    public enum State {
        OPEN,
        CLOSED,
        MERGED
    }

    /**
     * A round's change, as it stands on the pull request's branch.
     *
     * @param base the commit of the target branch on which Workboard has checked it
     * @param checked whether those checks have passed, and were not overridden
     * @param updates how often this round was put on a newer base
     * @param retryOf the commit with the same files whose CI has failed, if this one gives the CI its second try
     */
    public record Push(
            int round,
            @Retained String head,
            @Retained String tree,
            @Retained String base,
            boolean checked,
            int updates,
            @Retained @Nullable String retryOf) {}

    /** What keeps it from being merged. {@code onPerson} says that time alone will not end that. */
    public record Wait(@Retained String what, boolean onPerson) {}

    /** {@code round} is 0 for a commit that holds no round as it was checked. */
    public record Head(String commit, int round) {}

    /**
     * How the pull request reached the target branch.
     *
     * @param head its last commit
     * @param commits all that it added to the target branch
     * @param approvers those who may write to the repository, and whose last review approved it
     */
    public record Merge(
            @Retained String head,
            @Retained List<String> commits,
            @Retained @Nullable String by,
            @Retained List<String> approvers,
            List<CiResult> ci,
            boolean landedTreeWasChecked) {}

    public boolean isOpen() {
        return state == State.OPEN;
    }

    /** Whether the forge has all of a change's present round, as that was last checked. */
    public boolean shows(CardChange change) {
        String passedOn = change.findings().passedOn();
        return isOpen()
                && pushedAt != 0
                && push.round == change.round()
                && change.state() != CardChange.State.CHECKING
                && (passedOn == null || passedOn.equals(push.base));
    }

    public boolean knows(String commit) {
        return heads.stream().anyMatch(head -> head.commit.equals(commit));
    }

    public boolean holdsRound(String commit, int round) {
        return heads.contains(new Head(commit, round));
    }
}
