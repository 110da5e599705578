package dev.workboard.forge.pull;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.workboard.command.gate.ChangeRound;
import dev.workboard.command.gate.RecordForgeReview;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.LineComment;
import dev.workboard.domain.card.PullRequest;
import dev.workboard.forge.api.Pull;
import dev.workboard.forge.api.Review;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives the reviews of a pull request their effect in Workboard. Only people who may write to the repository are obeyed. */
record ReviewIntake(Turn turn, Card card, PullRequest known, Pull pull) {
    private static final int LONGEST_COMMENT = 2000;

    /** Returns whether a review has changed the card. */
    boolean run(List<Review> reviews) throws IOException {
        CardChange change = requireNonNull(card.change());
        List<Review> latest = Review.latestOfEach(reviews);
        List<Review> requests = new ArrayList<>();
        for (Review review : reviews) {
            // Gitea marks a request as dismissed when the same person makes another.
            boolean stands = latest.stream()
                    .anyMatch(last -> last.author().equals(review.author()) && !last.approves() && !last.dismissed());
            if (!review.approves() && stands && isNew(review)) {
                requests.add(review);
            }
        }
        if (!requests.isEmpty()) {
            send(requests, RecordForgeReview.Effect.RETURN, describe(requests), linesOf(requests));
            return true;
        }
        for (Review review : latest) {
            boolean counts = change.approvals().stream()
                    .anyMatch(approval -> approval.by().equals(review.author()));
            if (review.isStandingApproval() && known.holdsRound(review.commit(), change.round()) && isNew(review)) {
                send(
                        List.of(review),
                        RecordForgeReview.Effect.APPROVAL,
                        Text.trimToNull(Text.cut(turn.secrets().mask(review.body()), LONGEST_COMMENT)),
                        List.of());
                return true;
            }
            if (review.dismissed()
                    && counts
                    && known.reviews().contains(review.id())
                    && known.holdsRound(review.commit(), change.round())) {
                send(List.of(review), RecordForgeReview.Effect.WITHDRAWAL, null, List.of());
                return true;
            }
        }
        return false;
    }

    private boolean isNew(Review review) throws IOException {
        return !known.reviews().contains(review.id()) && turn.forge().mayWrite(review.author());
    }

    private String describe(List<Review> requests) {
        return turn.secrets()
                .mask(requests.stream()
                        .map(review -> review.author() + " asks for changes on the pull request"
                                + (review.body().isBlank()
                                        ? "."
                                        : ": " + review.body().strip()))
                        .collect(joining("\n\n")));
    }

    private List<LineComment> linesOf(List<Review> requests) throws IOException {
        List<LineComment> lines = new ArrayList<>();
        for (Review review : requests) {
            for (Review.Remark remark : turn.forge().lineComments(pull, review)) {
                if (lines.size() < LineComment.MOST && turn.forge().mayWrite(remark.author())) {
                    lines.add(new LineComment(
                            Text.cut(remark.path(), 1000),
                            remark.line(),
                            remark.removed() ? LineComment.Side.OLD : LineComment.Side.NEW,
                            Text.cut(
                                    turn.secrets()
                                            .mask(remark.author() + ": "
                                                    + remark.body().strip()),
                                    LineComment.LONGEST)));
                }
            }
        }
        return lines;
    }

    private void send(
            List<Review> reviews, RecordForgeReview.Effect effect, @Nullable String comment, List<LineComment> lines) {
        turn.sendAs(
                reviews.get(0).author(),
                new RecordForgeReview(
                        ChangeRound.of(card), reviews.stream().map(Review::id).toList(), effect, comment, lines));
    }
}
