package dev.workboard.query.card;

import static java.util.Objects.requireNonNull;

import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CiResult;
import dev.workboard.domain.card.PullRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A change's pull request as the protocol shows it.
 *
 * @param ci what the forge's CI has reported for its latest commit
 * @param waitsFor says in a sentence what keeps it from being merged
 */
public record PullRequestView(
        long number,
        String url,
        PullRequest.State state,
        String branch,
        String head,
        List<CiResult> ci,
        @Nullable String waitsFor,
        @Nullable String mergedBy) {
    /** The pull request of an earlier landing is no part of the card's new change. */
    static @Nullable PullRequestView of(Card card) {
        PullRequest pull = card.pullRequest();
        CardChange change = requireNonNull(card.change());
        if (pull == null
                || pull.number() == null
                || (pull.merge() != null && card.landedPullRequest().isEmpty())) {
            return null;
        }
        return new PullRequestView(
                pull.number(),
                requireNonNull(pull.url()),
                pull.state(),
                pull.branch(),
                pull.merge() == null ? pull.push().head() : pull.merge().head(),
                change.underWay() && !pull.shows(change) ? List.of() : pull.ci(),
                change.underWay() && pull.shows(change) && pull.waitsFor() != null
                        ? pull.waitsFor().what()
                        : null,
                pull.merge() == null ? null : pull.merge().by());
    }
}
