package dev.workboard.command.gate;

import static java.util.Objects.requireNonNullElse;

import dev.workboard.command.Call;
import dev.workboard.command.Command;
import dev.workboard.domain.Refusal;
import dev.workboard.domain.Text;
import dev.workboard.domain.access.AccessKey;
import dev.workboard.domain.board.Policy;
import dev.workboard.domain.card.Card;
import dev.workboard.domain.card.CardChange;
import dev.workboard.domain.card.CardId;
import dev.workboard.domain.card.GateEvent;
import dev.workboard.domain.card.LineComment;
import dev.workboard.domain.card.Status;
import dev.workboard.domain.rule.Gate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Approves a change, or sends it back.
 *
 * @param commit the commit that the reviewer saw, or its start
 * @param comment says what must change, if the change is not approved
 * @param lines the comments on single lines that go with that
 * @param token that of a reviewer's claim. A run that has lost its claim may have been looking at an earlier round.
 */
public record ReviewChange(
        CardId id,
        CardChange.Standing standing,
        boolean approves,
        @Nullable String commit,
        @Nullable String comment,
        List<LineComment> lines,
        @Nullable String token)
        implements Command<Card> {
    @Override
    public Card run(Call call) {
        Card card = call.card(id);
        GateWrite passage = new GateWrite(call, card);
        refuseUnlessReviewable(card, passage.policy());
        if (token != null && (card.claim() == null || !card.claim().token().matches(token))) {
            throw new Refusal(
                    Refusal.Reason.WRONG_TOKEN,
                    "That is not the token of a present claim on " + card.describe()
                            + ". If you were its reviewer, your turn is over.");
        }
        String by = call.actor().id();
        if (standing == CardChange.Standing.AGENT
                && passage.change().submission().workers().contains(by)) {
            throw new Refusal(Refusal.Reason.NOT_PERMITTED, by + " has worked on this card, and so cannot review it.");
        }
        if (AccessKey.isForReview(call.actor())) {
            if (!AccessKey.nameForReviewOf(card.id()).equals(call.actor().key())) {
                throw new Refusal(Refusal.Reason.NOT_PERMITTED, "This key is for the review of another card.");
            }
            // The verdict is valid. It is recorded once the agent's own output shows that its model gave it.
            return card;
        }
        if (!approves) {
            return passage.giveBack(
                    CardChange.ReturnCause.CHANGES_REQUESTED,
                    by,
                    requireNonNullElse(comment, "See the comments on its lines."),
                    lines);
        }
        if (standing == CardChange.Standing.OPERATOR && passage.policy().neededReview() == Policy.Review.HUMAN) {
            throw new Refusal(
                    Refusal.Reason.NOT_PERMITTED, "On this board an approval needs the scope operator.approvals.");
        }
        if (Gate.isBarredFromApproving(by, passage.change(), passage.policy())) {
            throw new Refusal(
                    Refusal.Reason.NOT_PERMITTED, "You have submitted this change, so others must approve it.");
        }
        passage.write.add(new GateEvent.ChangeApproved(by, standing, comment));
        return passage.advance();
    }

    /** A person may also send a change back while it is being checked or waits to land. */
    private void refuseUnlessReviewable(Card card, Policy policy) {
        CardChange change = card.change();
        if (!Policy.gates(policy)) {
            throw new Refusal(
                    Refusal.Reason.NOT_IN_REVIEW,
                    "The board " + card.board()
                            + " has no gate, so there is nothing to review. Complete the card, or move it.");
        }
        boolean anyTime = !approves && standing != CardChange.Standing.AGENT;
        if (change == null
                || !Gate.appliesTo(change, policy)
                || !(change.state() == CardChange.State.IN_REVIEW
                        || (anyTime && change.underWay() && !change.beingPushed()))) {
            throw new Refusal(
                    Refusal.Reason.NOT_IN_REVIEW,
                    card.describe() + " awaits no review. "
                            + (change == null
                                            || !change.underWay()
                                            || change.approvals().isEmpty()
                                    ? ""
                                    : "It was approved by "
                                            + Text.some(
                                                    change.approvals().stream()
                                                            .map(CardChange.Approval::by)
                                                            .toList(),
                                                    3)
                                            + ". ")
                            + (card.status() == Status.DONE
                                    ? "It is done."
                                    : Gate.standing(card, policy).message()));
        }
        if (commit != null && !requireNonNullElse(change.commit(), "").startsWith(commit)) {
            throw new Refusal(
                    Refusal.Reason.CHANGE_REPLACED,
                    "The change is not the commit " + commit
                            + (change.commit() == null ? "." : " but " + change.commit() + ". Review that one."));
        }
    }
}
