package dev.workboard.domain.card;

import static java.util.Objects.requireNonNull;

import dev.workboard.domain.Values;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies a forge's events to a card's pull request and its issue. */
final class ForgeFold {
    private static final int HEADS_KEPT = 20;
    private static final int REVIEWS_KEPT = 500;

    private final PullRequest old;
    private @Nullable Long number;
    private @Nullable String url;
    private PullRequest.State state;
    private PullRequest.Push push;
    private long pushedAt;
    private List<PullRequest.Head> heads;
    private boolean shared;
    private List<CiResult> ci;
    private PullRequest.@Nullable Wait waitsFor;
    private List<Long> reviews;
    private PullRequest.@Nullable Merge merge;

    private ForgeFold(PullRequest old) {
        this.old = old;
        number = old.number();
        url = old.url();
        state = old.state();
        push = old.push();
        pushedAt = old.pushedAt();
        heads = old.heads();
        shared = old.shared();
        ci = old.ci();
        waitsFor = old.waitsFor();
        reviews = old.reviews();
        merge = old.merge();
    }

    static void apply(CardDraft card, ForgeEvent event) {
        if (event instanceof ForgeEvent.IssueLinked linked) {
            card.issue = new ForgeIssue(linked.repository(), linked.number(), linked.url(), true);
        } else if (event instanceof ForgeEvent.IssueEnded) {
            ForgeIssue issue = requireNonNull(card.issue);
            card.issue = new ForgeIssue(issue.repository(), issue.number(), issue.url(), false);
        } else if (event instanceof ForgeEvent.MergeAbandoned) {
            GateFold.forgetLandings(card);
        } else {
            PullRequest known = card.pullRequest;
            if (event instanceof ForgeEvent.PushPrepared first
                    && (known == null
                            || !known.branch().equals(first.branch())
                            || !known.repository().equals(first.repository()))) {
                known = begin(first);
            }
            card.pullRequest = new ForgeFold(requireNonNull(known)).next(card, event);
        }
    }

    private static PullRequest begin(ForgeEvent.PushPrepared first) {
        return new PullRequest(
                first.repository(),
                first.branch(),
                null,
                null,
                PullRequest.State.OPEN,
                first.push(),
                0,
                List.of(),
                false,
                List.of(),
                null,
                List.of(),
                null);
    }

    private PullRequest next(CardDraft card, ForgeEvent event) {
        if (event instanceof ForgeEvent.PushPrepared prepared) {
            state = PullRequest.State.OPEN;
            push = prepared.push();
            pushedAt = 0;
            ci = List.of();
            waitsFor = null;
            addHead(push.head(), push.round());
        } else if (event instanceof ForgeEvent.PullRequestUpdated updated) {
            state = PullRequest.State.OPEN;
            number = updated.number();
            url = updated.url();
            pushedAt = push.head().equals(updated.head()) ? card.at : pushedAt;
        } else if (event instanceof ForgeEvent.PullRequestObserved observed) {
            ci = observed.ci();
            waitsFor = observed.waitsFor();
        } else if (event instanceof ForgeEvent.ReviewsTakenUp taken) {
            reviews = Values.latest(
                    Stream.concat(reviews.stream(), taken.reviews().stream()).toList(), REVIEWS_KEPT);
        } else if (event instanceof ForgeEvent.CommitsTakenUp taken) {
            shared = true;
            addHead(taken.head(), taken.exactly() ? requireNonNull(card.change).round() : 0);
        } else if (event instanceof ForgeEvent.PullRequestClosed) {
            state = PullRequest.State.CLOSED;
            waitsFor = null;
        } else if (event instanceof ForgeEvent.PullRequestMerged merged) {
            state = PullRequest.State.MERGED;
            merge = merged.merge();
            ci = merge.ci();
            waitsFor = null;
        } else {
            throw CardFold.unknown(event);
        }
        return new PullRequest(
                old.repository(),
                old.branch(),
                number,
                url,
                state,
                push,
                pushedAt,
                heads,
                shared,
                ci,
                waitsFor,
                reviews,
                merge);
    }

    private void addHead(String commit, int round) {
        heads = Values.latest(Values.plus(heads, new PullRequest.Head(commit, round)), HEADS_KEPT);
    }
}
