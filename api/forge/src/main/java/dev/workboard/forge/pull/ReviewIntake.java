package dev.workboard.forge.pull;

import static java.util.Objects.requireNonNull;

import dev.workboard.command.gate.ChangeRound;
import dev.workboard.command.gate.RecordForgeReview;
import dev.workboard.domain.Text;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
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
            send(requests, RecordForgeReview.Effect.RETURN, describe(requests));
            return true;
        }
        for (Review review : latest) {
            boolean counts = change.approvals().stream()
                    .anyMatch(approval -> approval.by().equals(review.author()));
            if (review.isStandingApproval() && known.holdsRound(review.commit(), change.round()) && isNew(review)) {
                send(
                        List.of(review),
                        RecordForgeReview.Effect.APPROVAL,
                        Text.trimToNull(Text.cut(turn.secrets().mask(review.body()), LONGEST_COMMENT)));
                return true;
            }
            if (review.dismissed()
                    && counts
                    && known.reviews().contains(review.id())
                    && known.holdsRound(review.commit(), change.round())) {
                send(List.of(review), RecordForgeReview.Effect.WITHDRAWAL, null);
                return true;
            }
        }
        return false;
    }

    private boolean isNew(Review review) throws IOException {
        return !known.reviews().contains(review.id()) && turn.forge().mayWrite(review.author());
    }

    private String describe(List<Review> requests) throws IOException {
        StringBuilder text = new StringBuilder();
        for (Review review : requests) {
            text.append(review.author()).append(" asks for changes on the pull request");
            text.append(review.body().isBlank() ? ".\n" : ": " + review.body().strip() + "\n");
            for (Review.LineComment comment : turn.forge().lineComments(pull, review)) {
                if (turn.forge().mayWrite(comment.author())) {
                    text.append("\n%s%s (%s): %s\n"
                            .formatted(
                                    comment.path(),
                                    comment.line() > 0 ? ":" + comment.line() : "",
                                    comment.author(),
                                    comment.body().strip()));
                }
            }
            text.append('\n');
        }
        return turn.secrets().mask(text + "Your summary is posted there as the answer.");
    }

    private void send(List<Review> reviews, RecordForgeReview.Effect effect, @Nullable String comment) {
        turn.sendAs(
                reviews.get(0).author(),
                new RecordForgeReview(
                        ChangeRound.of(card), reviews.stream().map(Review::id).toList(), effect, comment));
    }
}
