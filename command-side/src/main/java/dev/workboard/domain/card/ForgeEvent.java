package dev.workboard.domain.card;

import dev.workboard.domain.Retained;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What happens to a card's pull request, and to the issue that it came from. */
public sealed interface ForgeEvent extends CardEvent {
    /** Is written before the pull request's branch is moved, so that after a crash the commit there is known to be Workboard's own. */
    record PushPrepared(
            @Retained String repository, @Retained String branch, PullRequest.Push push) implements ForgeEvent {}

    /** The pull request is open. If {@code head} is given, the forge has all that belongs to that push: the commit, its status and the worker's answer. */
    record PullRequestUpdated(
            long number,
            @Retained String url,
            @Retained @Nullable String head) implements ForgeEvent {}

    /** Its CI, or what it waits for, has changed. */
    record PullRequestObserved(List<CiResult> ci, PullRequest.@Nullable Wait waitsFor) implements ForgeEvent {}

    /** These reviews have had their effect, and have none again. */
    record ReviewsTakenUp(List<Long> reviews) implements ForgeEvent {}

    /**
     * A person's commits up to {@code head} are now part of the card's change.
     *
     * @param exactly whether that commit holds the present round and nothing else, so that an approval of it approves the round
     */
    record CommitsTakenUp(@Retained String head, boolean exactly) implements ForgeEvent {}

    /** The forge has not merged the commit that was prepared, and will not until it is asked again. */
    record MergeAbandoned() implements ForgeEvent {}

    record PullRequestClosed() implements ForgeEvent {}

    /** The same write lands the change. */
    record PullRequestMerged(PullRequest.Merge merge) implements ForgeEvent {}

    /** A person who may write to the repository has asked for the card by giving an issue its label. */
    record IssueLinked(
            @Retained String repository,
            long number,
            @Retained String url,
            @Retained String by) implements ForgeEvent {}

    /** The issue is closed or has lost its label, so it is no longer watched. */
    record IssueEnded() implements ForgeEvent {}
}
